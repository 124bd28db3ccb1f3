#include "cluster/roll.hpp"

#include <algorithm>

namespace troupe::cluster {

const Roll::Node* Roll::find(NodeId id) const {
  const auto found =
      std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.id == id; });
  return found != nodes.end() ? &*found : nullptr;
}

bool Roll::has_lapsed() const {
  return std::none_of(nodes.begin(), nodes.end(), [](const Node& node) { return node.lease > Time{}; });
}

NodeId Roll::steward() const {
  const auto found =
      std::find_if(nodes.begin(), nodes.end(), [](const Node& node) { return node.is_fresh(); });
  return found != nodes.end() ? found->id : 0;
}

std::vector<NodeId> Roll::serving() const {
  std::vector<NodeId> ids;
  for (const Node& node : nodes) {
    if (node.standing.state == State::serving) ids.push_back(node.id);
  }
  return ids;
}

mesh::Loads Roll::loads() const {
  mesh::Loads sum{};
  for (const Node& node : nodes) {
    for (mesh::Shard shard = 0; shard < mesh::shard_count; ++shard) sum[shard] += node.standing.loads[shard];
  }
  return sum;
}

std::int64_t Roll::count_of(const std::set<NodeId>& heard) const {
  return std::count_if(nodes.begin(), nodes.end(), [&](const Node& node) { return heard.contains(node.id); });
}

std::optional<std::int64_t> Roll::most_heard() const {
  std::optional<std::int64_t> most;
  for (const Node& node : nodes) {
    if (node.is_fresh()) most = std::max(most.value_or(0), node.standing.hears);
  }
  return most;
}

bool Roll::admits_hearer_of(const std::set<NodeId>& heard) const {
  const std::optional<std::int64_t> most = most_heard();
  return nodes.size() < mesh::most_nodes && (!most || count_of(heard) >= std::max<std::int64_t>(*most, 1));
}

}  // namespace troupe::cluster
