#include "formats/gltf/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "avatar/node_tree.hpp"
#include "formats/gltf/reading.hpp"

namespace troupe::gltf {
namespace {

float greatest_part(Vec3 a) {
  return std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)});
}

float positive_or_one(float size) {
  return size > 0 && std::isfinite(size) ? size : 1;
}

}  // namespace

std::string error::in_words() {
  return fmt::format("{} in a weight, {}° in a turn and {:g}% in a size or place", weight, turn_deg,
                     share * 100);
}

std::vector<float> translation_errors(const Avatar& avatar) {
  const NodeTree tree(avatar.nodes);
  float size = 0;
  for (std::size_t node = 0; node < avatar.nodes.size(); ++node)
    size = std::max(size, greatest_part(tree.position(node) - tree.position(0)));
  std::vector<float> errors;
  for (std::size_t node = 0; node < avatar.nodes.size(); ++node) {
    const Affine axes = tree.parent_place(node).matrix;
    const float unit = std::max({length(axes.x), length(axes.y), length(axes.z)});
    errors.push_back(error::share * positive_or_one(size) / positive_or_one(unit));
  }
  return errors;
}

float scale_error(const Transform& rest) {
  return error::share * positive_or_one(greatest_part(rest.scale));
}

std::vector<std::string> animation_names(const Json& document) {
  std::vector<std::string> names;
  const Json* animations = document.find("animations");
  if (animations == nullptr || animations->array() == nullptr) return names;
  for (const Json& animation : *animations->array()) {
    const Json* name = animation.find("name");
    const bool is_named = name != nullptr && name->string() != nullptr && !name->string()->empty();
    names.push_back(is_named ? *name->string() : fmt::format("animation_{}", names.size()));
  }
  make_unique(names);
  return names;
}

}  // namespace troupe::gltf
