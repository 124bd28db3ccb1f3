#pragma once

#include <span>
#include <vector>

#include "avatar/skeleton.hpp"
#include "troupe/avatar/avatar.hpp"

// What a VRM says of itself, which comes before any guess.

namespace troupe::rigging {

/// One for each expression, even one that binds nothing.
std::vector<Mixture> mixtures_of(const Avatar& avatar);

/// The eye expressions that follow its range maps. Empty if it lacks the bones or expressions for them.
std::vector<Expression> eyes_of(const VrmLookAt& look_at, const Skeleton& skeleton,
                                std::span<const Mixture> mixtures);

/// As far as its range maps go, so that no angle within them is cut short.
GazeAngles eye_limit_of(const VrmLookAt& look_at);

}  // namespace troupe::rigging
