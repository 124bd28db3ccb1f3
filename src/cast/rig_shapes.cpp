#include "cast/rig_shapes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "character/channel_names.hpp"

namespace troupe::rigging {

ShapeChannels::ShapeChannels(const Avatar& avatar) : avatar_(avatar) {
  for (const AvatarNode& node : avatar.nodes) {
    for (const AvatarShape& shape : node.shapes) ++owner_counts_[shape.name];
  }
}

std::vector<Mixture::Bind> ShapeChannels::of(std::span<const VrmExpression::ShapeBind> shapes) const {
  std::map<std::string_view, std::map<std::size_t, double>> weights;  // By name and node.
  for (const VrmExpression::ShapeBind& bind : shapes) {
    if (bind.node < avatar_.nodes.size() && bind.shape < avatar_.nodes[bind.node].shapes.size())
      weights[avatar_.nodes[bind.node].shapes[bind.shape].name][bind.node] += widen(bind.weight);
  }
  std::vector<Mixture::Bind> binds;
  for (const auto& [name, by_node] : weights) {
    const double first = by_node.begin()->second;
    const auto is_as_first = [&](const auto& entry) { return entry.second == first; };
    if (by_node.size() == owner_counts_.at(name) &&
        std::all_of(by_node.begin(), by_node.end(), is_as_first)) {
      binds.push_back({channel_names::shape(name), first});
      continue;
    }
    for (const auto& [node, weight] : by_node)
      binds.push_back({channel_names::shape_on(name, avatar_.nodes[node].name), weight});
  }
  return binds;
}

}  // namespace troupe::rigging
