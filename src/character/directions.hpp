#pragma once

#include "character/gaze.hpp"
#include "player/voice.hpp"

// What the playing clips tell a character beyond their curves. All of it is worked out afresh for each frame,
// so it pauses, fades and seeks with its clip.

namespace troupe {

/// How much of the character's own glances, and of its own blinks, the clips leave to it: 0 to 1.
struct Freedom {
  float gaze = 1;
  float lids = 1;
  bool has_launches = false;  ///< Some clip launches emotes or looks.
};

Freedom freedom_of(const PlayerState& state);

/// Fills `channels` with what lies beneath every clip at this time: rest, and the idle loop.
void lay_ground(const Character::Data& character, Time time, Block* channels);

/// Takes `aim` towards each launched look in turn, oldest first.
void follow_looks(const Character::Data& character, const PlayerState& state, Aim& aim);

/// Shows each launched emote, oldest first. `ground_time` is the idle loop's, and `scratch` is one set of
/// channels.
void show_emotes(const Character::Data& character, const PlayerState& state, Time ground_time,
                 float* channels, Block* scratch);

/// The emote that a launch event stands for, if any, and its length on the player's clock.
struct LaunchedEmote {
  std::uint32_t emote;
  Time length;
};
std::optional<LaunchedEmote> launched_emote(const Character::Data& character, const PlayerState& state,
                                            const Event& event);

}  // namespace troupe
