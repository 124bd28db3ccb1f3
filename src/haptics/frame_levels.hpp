#pragma once

#include <optional>

#include "player/voice.hpp"

namespace troupe::haptics {

/// How much of a voice's touch is felt. A motor stops while its clip is paused, waits or is locked.
float felt_share(const PlayerState& state, std::size_t voice);

/// Sets the level and sharpness of each actuator that something is playing on. The layers add.
void write_levels(const PlayerState& state, float gain, std::optional<float> interpolant, float* channels);

}  // namespace troupe::haptics
