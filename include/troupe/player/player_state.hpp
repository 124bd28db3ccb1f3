#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "troupe/base/random.hpp"
#include "troupe/player/clip.hpp"

// Not an interface. These are here only so that a `Player` holds all that an ordinary tick reads.

namespace troupe::detail {

struct Access;

/// All that an ordinary tick reads of one playing clip, in one cache line.
struct alignas(64) Voice {
  const Binding::Data* binding = nullptr;
  Time anchor;             ///< A time on the player's clock...
  Time anchor_position;    ///< ...and the position then, counted from the start of the first loop.
  std::int64_t speed = 0;  ///< Position per unit of time, over 2³². Zero while paused or waiting.
  Time loop_start;         ///< The position at which the present loop began.
  float weight = 1;        ///< What any ramp is heading for.
  Parts locks = 0;
  std::uint8_t layer = 0;
  bool additive = false;
};

/// A straight line in time, from `from` to wherever its owner is heading.
struct Ramp {
  Time start;
  Time end;
  float from = 0;
};

/// The rest of a playing clip, read only when something happens to it.
struct VoiceRecord {
  std::shared_ptr<const Binding::Data> owner;
  std::int64_t rate = 0;   ///< `Voice::speed` when running.
  std::int64_t loop = 0;   ///< The present one.
  std::int64_t loops = 1;  ///< In all, or 0 for ever.
  Time next_cue;           ///< Within the present loop; endless if none is left.
  Ramp weight;
  Ramp entry;                              ///< The cross-fade from the voices before it in its layer.
  const std::string* waits_for = nullptr;  ///< The signal's name; null unless it is waiting.
  std::uint32_t cues_sent = 0;             ///< Of those at `next_cue`, before a wait interrupted them.
  std::uint32_t serial = 0;                ///< Counts this player's plays, so that each draws afresh.
  bool paused = false;
  bool ended = false;
  bool hold = true;
  /// Replaced or stopped: it is silent, takes no commands, and goes when it has faded.
  bool leaving = false;
  bool jumped = false;  ///< Media that is under way has yet to be announced.

  [[nodiscard]] bool waiting() const { return waits_for != nullptr; }
};

struct PlayerState {
  /// Room for every layer; cross-fades use what is spare.
  static constexpr std::size_t max_voices = 9;

  Time now;
  Time next_change = Time::endless();  ///< Until then, there is nothing to do but mix.
  Time quiet_since;                    ///< When the last clip ended or was stopped. Endless while one plays.
  Body body;
  Random random;
  std::uint32_t voice_count = 0;
  std::uint32_t plays = 0;
  bool steady = true;  ///< Every voice is plain, alone in its layer, and neither fading nor additive.
  /// By layer, then oldest first.
  std::array<Voice, max_voices> voices;
  std::vector<VoiceRecord> records;  ///< In the same order. It grows in `play`, and never shrinks.
};

}  // namespace troupe::detail
