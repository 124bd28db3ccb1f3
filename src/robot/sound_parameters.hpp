#pragma once

#include <string_view>
#include <vector>

#include "player/clip_data.hpp"
#include "troupe/score/score.hpp"

namespace troupe::robot {

/// A sound parameter's channel is this, then its name or else its id.
inline constexpr std::string_view sound_parameter_prefix = "audio.";

/// A curve for each parameter that a valid timeline's cues set. A change's `time` is its ramp in the firmware
/// profile, and its delay in the full.
std::vector<Track> sound_parameter_curves(const Timeline& timeline, Profile profile);

/// Takes each parameter that has a `time` out of its cue, and has the cue launch, with no event, a timeline
/// that sets it that much later. The delay is then a tail, in played time.
void delay_parameters(Clip::Data& clip);

}  // namespace troupe::robot
