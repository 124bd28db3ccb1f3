#pragma once

#include <cstddef>
#include <vector>

#include "player/voice.hpp"
#include "troupe/player/frame.hpp"

// Everything that happens to a player at an instant: cues, waits, loops, ends, and fades running out.

namespace troupe {

/// Moves the clock to `now`, through each change on the way at its own exact time.
void run_changes(PlayerState& state, Time now, std::vector<Event>& events, std::size_t character);

/// The clock never goes back, and never reaches what is endless.
inline Time reachable(const PlayerState& state, Time now) {
  return std::max(state.now, std::min(now, Time::endless() - 1_us));
}

/// `run_changes`, made cheap for the many ticks in which nothing happens.
inline void catch_up(PlayerState& state, Time now, std::vector<Event>& events, std::size_t character) {
  now = reachable(state, now);
  if (now >= state.next_change) [[unlikely]]
    run_changes(state, now, events, character);
  state.now = now;
}

/// Puts a voice at `position` as of now, with the cues from there on still to come.
void jump(PlayerState& state, std::size_t voice, Time position);

/// Restarts a voice's clock from where it is now, at the speed that its record calls for.
void retime(PlayerState& state, std::size_t voice);

void remove_voices(PlayerState& state, std::size_t first, std::size_t end);

/// Drops what has faded away and works out when the next change is due. Call it after any command.
void reschedule(PlayerState& state);

}  // namespace troupe
