#pragma once

#include <span>

#include "avatar/humanoid.hpp"
#include "troupe/base/geometry.hpp"

// How a skeleton stands at rest, told from the positions of its nodes.

namespace troupe {

/// The turn after which it faces +z with y up.
Quaternion facing_of(const BoneNodes& bones, std::span<const Vec3> positions);

/// For the bones of a whole body that faces +z, the turns in that space that take them from rest to a T-pose
/// with the palms down. A bone that is not listed turns with its parent.
std::map<std::string, Quaternion, std::less<>> turns_to_t_pose(const BoneNodes& bones,
                                                               std::span<const Vec3> positions);

}  // namespace troupe
