#pragma once

#include "avatar/humanoid.hpp"
#include "avatar/node_tree.hpp"

namespace troupe {

/// The bones that the nodes' names, hierarchy and places agree on: a whole upright body, or else what there
/// is of one from the chest up.
BoneNodes recognise_bones(std::span<const AvatarNode> nodes, const NodeTree& tree);

}  // namespace troupe
