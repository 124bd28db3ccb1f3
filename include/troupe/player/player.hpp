#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/player/clip.hpp"
#include "troupe/player/frame.hpp"
#include "troupe/player/player_state.hpp"

namespace troupe {

/// Layers are mixed upwards from 0, each over the result of those below.
inline constexpr int layer_count = 8;

/// As `PlayOptions::loops`.
inline constexpr std::int64_t for_ever = 0;

struct PlayOptions {
  int layer = 0;
  float weight = 1;        ///< 0 leaves what is beneath and 1 replaces it. Clamped to that range.
  double rate = 1;         ///< Clamped to 0..1000.
  std::int64_t loops = 1;  ///< Times to play.
  Time start;              ///< Where the first loop begins.
  /// Whether `start` counts the time spent in repeats. If not, it is a place on the timeline as written.
  bool start_includes_repeats = true;
  Time fade;              ///< Cross-fades from what the layer was showing.
  bool additive = false;  ///< How far the clip takes each channel from rest is added to what is beneath.
  bool hold = true;       ///< Keep the last frame after the end, until stopped or replaced.
  Parts locks = 0;        ///< These parts' output is discarded while time runs on.
};

struct LayerStatus {
  enum class State { empty, playing, paused, waiting, ended };

  State state = State::empty;
  Time position;               ///< Within the present loop, repeats included.
  std::int64_t loop = 0;       ///< Counted from 0.
  std::string_view waits_for;  ///< The signal's name, while waiting.

  [[nodiscard]] bool is_waiting_for(std::string_view signal) const {
    return state == State::waiting && waits_for == signal;
  }
};

/// The small mutable state of one character playing clips: curves, launches and events. `Performer` adds the
/// robot's motors and screen.
///
/// A player has a clock of its own, which starts at zero and moves only in `advance`. Every command
/// takes effect at that clock's present time, so an input stamped `t` is `advance(t)` and then the command.
/// The same stamped inputs give the same channels and events, bit for bit, at any frame rate. A copy is a
/// checkpoint.
class Player {
 public:
  explicit Player(const Body& body, std::uint64_t seed = 0);

  /// Replaces the layer's clip. Fails if the layer does not exist or `binding` is for another body.
  [[nodiscard]] Result<void> play(const Binding& binding, const PlayOptions& options = {});

  // Commands on a layer that is empty do nothing.
  void stop(int layer = 0, Time fade = {});
  void pause(int layer = 0);
  void resume(int layer = 0);
  /// To `position` since the start of the first loop, repeats included, at once and in either direction.
  /// Events in between are skipped, waits too, and those at `position` itself come with the next tick.
  void seek(Time position, int layer = 0);
  void set_rate(double rate, int layer = 0);
  void set_weight(float weight, int layer = 0, Time fade = {});
  void set_locks(Parts locks, int layer = 0);

  /// Resumes each layer that waits for this signal. Returns whether any did.
  bool release(std::string_view signal);
  /// Stops each layer that waits for this signal. Returns whether any did.
  bool cancel(std::string_view signal);

  [[nodiscard]] LayerStatus status(int layer = 0) const;
  [[nodiscard]] Time now() const { return state_.now; }
  [[nodiscard]] const Body& body() const { return state_.body; }

  /// Moves the clock to `now`, which is never taken to be earlier than it was, and fills `frame`. Each event
  /// up to and including `now` is delivered exactly once.
  void advance(Time now, Frame& frame);

 private:
  friend struct detail::Access;

  detail::PlayerState state_;
};

/// Advances any slice of a crowd. Threads may each take a slice, with a frame of their own. Fails if the
/// slice does not share one body.
[[nodiscard]] Result<void> advance(std::span<Player> crowd, Time now, Frame& frame);

}  // namespace troupe
