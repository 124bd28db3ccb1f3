#pragma once

#include <cstddef>

#include "player/voice.hpp"

namespace troupe {

/// Mixes the voices [first, end), which are whole layers, over what `channels` holds. `scratch` is a frame's.
void mix_voices(const PlayerState& state, std::size_t first, std::size_t end, Block* channels,
                Block* scratch);

/// The whole of a clip at full weight: curves replace, outer timelines first, and then effects add.
void apply_clip(const Binding::Data& binding, Time played, Parts locks, Block* channels);

}  // namespace troupe
