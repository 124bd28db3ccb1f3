#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "troupe/score/score.hpp"

// The channels through which a score directs any character.

namespace troupe::controls {

inline constexpr std::string_view viseme_prefix = "viseme.";
inline constexpr std::string_view emote_prefix = "emote.";
inline constexpr std::string_view lid_prefix = "blink.";
inline constexpr std::string_view blink = "blink";
inline constexpr std::string_view gaze_yaw = "gaze.yaw";
inline constexpr std::string_view gaze_pitch = "gaze.pitch";
inline constexpr std::string_view head_yaw = "head.yaw";
inline constexpr std::string_view head_pitch = "head.pitch";
inline constexpr std::string_view head_roll = "head.roll";

bool is_control(std::string_view channel);
/// Whether it is a control that runs from 0 to 1. The others are angles.
bool is_weight(std::string_view channel);

}  // namespace troupe::controls

namespace troupe {

/// An emote or look counts as naming the controls that it stands in for, and a haptic its actuator's level
/// and sharpness.
std::vector<std::string> channels_of(const Effect& effect);

}  // namespace troupe
