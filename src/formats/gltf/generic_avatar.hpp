#pragma once

#include "troupe/avatar/avatar.hpp"

namespace troupe {

/// A VRM 1.0 humanoid in a T-pose, with every bone and every preset expression but no geometry. Rigged, it
/// performs for a `.vrma` export in place of a character that has no VRM expressions.
Avatar generic_vrm_avatar();

}  // namespace troupe
