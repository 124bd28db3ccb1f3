#include "avatar/node_tree.hpp"

#include <algorithm>

#include "base/rotation.hpp"

namespace troupe {
namespace {

/// A scale with mixed signs is a half turn, with or without a reflection through the origin that no rotation
/// feels.
Quaternion half_turn_in(Vec3 scale) {
  const bool x = scale.x < 0;
  const bool y = scale.y < 0;
  const bool z = scale.z < 0;
  if (x == y && y == z) return {};
  return {static_cast<float>(y == z), static_cast<float>(x == z), static_cast<float>(x == y), 0};
}

}  // namespace

NodeTree::NodeTree(std::span<const AvatarNode> nodes) : places_(nodes.size()), children_(nodes.size()) {
  std::vector<std::size_t> waiting;
  for (std::size_t i = 0; i < nodes.size(); ++i)
    (nodes[i].parent ? children_[*nodes[i].parent] : waiting).push_back(i);
  while (!waiting.empty()) {
    const std::size_t node = waiting.back();
    waiting.pop_back();
    const Transform& rest = nodes[node].rest;
    Place& place = places_[node];
    place.parent = nodes[node].parent;
    const Place above = parent_place(node);
    place.matrix = above.matrix * Affine::of(rest);
    place.rotation = normalised(above.rotation * normalised(rest.rotation) * half_turn_in(rest.scale));
    place.depth = above.depth + 1;
    waiting.insert(waiting.end(), children_[node].begin(), children_[node].end());
  }
}

NodeTree::Place NodeTree::parent_place(std::size_t node) const {
  return places_[node].parent ? places_[*places_[node].parent] : Place{};
}

std::vector<std::size_t> NodeTree::below(std::size_t node) const {
  std::vector<std::size_t> found = children_[node];
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto& children = children_[found[i]];
    found.insert(found.end(), children.begin(), children.end());
  }
  return found;
}

std::optional<std::size_t> NodeTree::fork(std::size_t a, std::size_t b) const {
  while (a != b) {
    std::size_t& lower = places_[a].depth > places_[b].depth ? a : b;
    if (!places_[lower].parent) return std::nullopt;
    lower = *places_[lower].parent;
  }
  return a;
}

std::vector<std::size_t> NodeTree::between(std::size_t ancestor, std::size_t node) const {
  std::vector<std::size_t> way;
  if (node == ancestor) return way;
  for (auto at = places_[node].parent; at && *at != ancestor; at = places_[*at].parent) way.push_back(*at);
  std::reverse(way.begin(), way.end());
  return way;
}

}  // namespace troupe
