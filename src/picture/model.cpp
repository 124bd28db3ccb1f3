#include "picture/model.hpp"

#include "base/vectors.hpp"
#include "picture/scene.hpp"

namespace troupe::picture {

std::optional<std::size_t> Model::find(std::string_view name) const {
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (nodes[node].name == name) return node;
  }
  return std::nullopt;
}

Vec3 Model::locate(std::size_t node, Vec3 point) const {
  for (std::optional<std::size_t> next = node; next; next = parent_of(*this, *next)) {
    point = Affine::of(nodes[*next].transform).point(point);
  }
  return point;
}

}  // namespace troupe::picture
