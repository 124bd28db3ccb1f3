#pragma once

#include <cstdint>
#include <span>

#include "player/kernels.hpp"

// Mixing for channels that are quaternions.

namespace troupe {

/// Blends rotations that lie `progress` of the way from one row of keys to the next. Adding is turning
/// further.
void blend_rotations(const float* row, float progress, std::span<const std::uint32_t> targets, Blend blend,
                     float* channels);

/// Turns each of the body's rotations `part` of the way to `voice`'s, or, if `additive`, by that part of the
/// turn from `reference` to `voice`'s. Those of `voice` then equal `reference`, so no other mixing counts
/// them.
void take_rotations(const Body& body, float* voice, const float* reference, float part, bool additive,
                    float* channels);

}  // namespace troupe
