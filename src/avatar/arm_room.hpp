#pragma once

#include "troupe/avatar/avatar.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// Spreads the arms of a loop that was made for a person's proportions, if the avatar's hips are too broad
/// for its shoulders. Their breadth is judged from where the legs join them.
void give_arms_room(Timeline& loop, const Avatar& avatar);

}  // namespace troupe
