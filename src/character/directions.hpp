#pragma once

#include "character/gaze.hpp"
#include "player/voice.hpp"

// What the playing clips tell a character beyond their curves. All of it is worked out afresh for each frame,
// so it pauses, fades and seeks with its clip.

namespace troupe {

struct Freedom {
  float gaze = 1;             ///< How much of its own glances the clips leave to the character: 0 to 1.
  bool has_launches = false;  ///< Some clip launches emotes or looks.
};

Freedom freedom_of(const PlayerState& state);

/// Whether a clip is between keys for the lids, or so nearly that a blink would run into them.
bool keys_lids(const PlayerState& state);

/// Plays the character's idle loop, if it has one, over `channels`.
void play_idle(const Character::Data& character, Time time, Block* channels);

/// Takes `aim` towards each launched look in turn, oldest first. Returns how firmly they hold the eyes: 0
/// to 1.
float follow_looks(const Character::Data& character, const PlayerState& state, Aim& aim);

/// Shows each launched emote, oldest first. `idle_time` is the idle loop's, and `scratch` is one set of
/// channels.
void show_emotes(const Character::Data& character, const PlayerState& state, Time idle_time, float* channels,
                 Block* scratch);

}  // namespace troupe
