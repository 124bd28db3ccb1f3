#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "character/character_data.hpp"
#include "player/cue_events.hpp"
#include "player/voice.hpp"

// The events and triggers that expressions send.

namespace troupe {

/// In the order of `Timing::changes`.
enum class Change : std::uint8_t { turning_on, on, turning_off, off };

/// Does nothing unless the controller is a signal.
void announce(const Controller& controller, Change change, const EventSink& sink);

/// The controller of `to` that has the same signal, in the expression of the same name.
std::optional<std::uint32_t> same_signal(const Layer& from, std::uint32_t controller, const Layer& to);

/// Sends the signals of launched emotes. They follow their clip's cursor, so they pause and wait with it. A
/// signal that has begun always goes through all its phases, at once if its launch is cut off.
class LaunchSignals {
 public:
  void make_room(const Layer& emotes);

  /// Sends what has changed since the last call. Returns the time of the next change, if the player carries
  /// on as it is.
  Time follow(const Character::Data& character, const PlayerState& state, const EventSink& sink);

  void carry(const Layer& from, const Layer& to);

 private:
  /// One signal of one launch.
  struct Signal {
    std::uint32_t voice;  // Its serial.
    const void* launch;   // Only to tell one from another.
    Time position;        // The voice's, when the launch began.
    std::uint32_t controller;
    std::ptrdiff_t sent = 0;  // How many of its changes.
    bool is_playing = true;
  };

  std::vector<Signal> signals_;
};

}  // namespace troupe
