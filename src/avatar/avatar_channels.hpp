#pragma once

#include <map>
#include <string>
#include <string_view>

#include "troupe/avatar/avatar.hpp"

// What the anatomy and the poser must agree on, beyond character/channel_names.hpp.

namespace troupe {

/// Where each "shape.NAME" rests: where the first node that has the shape does. On other nodes,
/// "shape.NAME@NODE" makes up the difference.
inline std::map<std::string_view, float> shared_shape_rests(const Avatar& avatar) {
  std::map<std::string_view, float> rests;
  for (const AvatarNode& node : avatar.nodes)
    for (const AvatarShape& shape : node.shapes) rests.emplace(shape.name, shape.rest);
  return rests;
}

namespace channel_names {

inline std::string material_choice(std::string_view material) {
  return std::string("material.").append(material);
}

inline std::string texture_choice(std::string_view material) {
  return std::string("texture.").append(material);
}

}  // namespace channel_names
}  // namespace troupe
