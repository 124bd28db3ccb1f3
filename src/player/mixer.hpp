#pragma once

#include <cstddef>

#include "player/voice.hpp"

namespace troupe {

/// Mixes the voices [first, end), which are whole layers, over what `channels` holds. `scratch` is a frame's.
void mix_voices(const PlayerState& state, std::size_t first, std::size_t end, Block* channels,
                Block* scratch);

}  // namespace troupe
