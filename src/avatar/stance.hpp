#pragma once

#include <span>

#include "avatar/humanoid.hpp"
#include "troupe/base/geometry.hpp"

// How a skeleton stands at rest, told from the positions of its nodes.

namespace troupe {

using BoneTurns = std::map<std::string, Quaternion, std::less<>>;

/// The turn after which it faces +z with y up.
Quaternion facing_of(const BoneNodes& bones, std::span<const Vec3> positions);

// The rest are for positions that have been given that turn.

/// Whether its toes, and its eyes if it has any, are behind it: the mark of a model that was mirrored.
bool faces_backwards(const BoneNodes& bones, std::span<const Vec3> positions);

/// Whether its left limbs are on the right.
bool has_sides_swapped(const BoneNodes& bones, std::span<const Vec3> positions);

/// Whether its arms are as level as a modeller's T-pose has them.
bool has_level_arms(const BoneNodes& bones, std::span<const Vec3> positions);

/// How far the hips rise when the legs straighten.
float rise_to_t_pose(const BoneNodes& bones, std::span<const Vec3> positions);

/// The turns that take the bones from rest to a T-pose with the palms down. A bone that is not listed turns
/// with its parent.
BoneTurns turns_to_t_pose(const BoneNodes& bones, std::span<const Vec3> positions);

}  // namespace troupe
