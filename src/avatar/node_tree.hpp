#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/vectors.hpp"
#include "troupe/avatar/avatar.hpp"

namespace troupe {

/// An avatar's hierarchy, and where each node rests in the file's space.
class NodeTree {
 public:
  struct Place {
    Affine matrix;
    Quaternion rotation;  ///< Of the axes that its children are placed in.
    std::optional<std::size_t> parent;
    std::size_t depth = 0;
  };

  explicit NodeTree(std::span<const AvatarNode> nodes);

  const Place& operator[](std::size_t node) const { return places_[node]; }
  [[nodiscard]] Vec3 position(std::size_t node) const { return places_[node].matrix.origin; }

  /// For a root, the file's own space.
  [[nodiscard]] Place parent_place(std::size_t node) const;

  /// All that descend from `node`, each after its parent.
  [[nodiscard]] std::vector<std::size_t> below(std::size_t node) const;

  /// The lowest node that both are, or descend from.
  [[nodiscard]] std::optional<std::size_t> fork(std::size_t a, std::size_t b) const;

  /// The way down from an ancestor to `node`, without either.
  [[nodiscard]] std::vector<std::size_t> between(std::size_t ancestor, std::size_t node) const;

 private:
  std::vector<Place> places_;
  std::vector<std::vector<std::size_t>> children_;
};

}  // namespace troupe
