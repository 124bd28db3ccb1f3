#pragma once

#include "player/voice.hpp"
#include "troupe/robot/pose.hpp"

namespace troupe {

/// Sets `content`'s sprites to those that the player's clips are showing, and whether the eyes show among
/// them. In the firmware profile, if they draw nothing now, it describes the last tick on which one did.
void find_sprites(const PlayerState& state, robot::ScreenContent& content);

}  // namespace troupe
