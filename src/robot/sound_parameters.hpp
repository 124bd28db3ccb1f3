#pragma once

#include <string_view>
#include <vector>

#include "troupe/score/score.hpp"

namespace troupe::robot {

/// A sound parameter's channel is this, then its name or else its id.
inline constexpr std::string_view sound_parameter_prefix = "audio.";

/// A curve for each parameter that the timeline's cues set, in which each change ramps over its `time`.
std::vector<Track> sound_parameter_curves(const Timeline& timeline);

}  // namespace troupe::robot
