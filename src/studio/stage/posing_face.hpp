#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "robot/eye_shape.hpp"

// The handles that shape the robot's face. Places and drags are in the pixels of its screen.

namespace troupe::studio {

struct FaceHandle {
  enum class Role { move, size, turn, lid_height, lid_angle, lid_bend, corner };

  std::string name;
  std::string_view tool;  ///< The handles of one tool are shown together.
  Role role = Role::move;
  std::optional<robot::Side> side;  ///< None for the whole face.
  Vec2 towards;                     ///< Its corner or lid, as for `robot::eye_point`.
};

std::span<const FaceHandle> face_handles();
std::string_view name_of(FaceHandle::Role role);

/// Always on the screen, so that it can be reached when what it holds is not.
Vec2 place_of(const FaceHandle& handle, const robot::Face& face);

/// The line that shows what the handle holds. It may be empty.
std::vector<Vec2> guide_of(const FaceHandle& handle, const robot::Face& face);

/// `face` after a drag, within its ranges. With `mirrored`, the other eye changes as a mirror image would.
robot::Face dragged(const robot::Face& face, const FaceHandle& handle, Vec2 by, bool mirrored);

}  // namespace troupe::studio
