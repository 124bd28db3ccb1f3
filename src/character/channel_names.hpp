#pragma once

#include <string>
#include <string_view>
#include <vector>

// How a model's channels are spelt. Users' scores hold these names, so they never change.

namespace troupe::channel_names {

/// "STEM.x", "STEM.y" and so on, for each of `letters`.
inline std::vector<std::string> parts_of(const std::string& stem, std::string_view letters) {
  std::vector<std::string> names;
  for (const char letter : letters) names.push_back(stem + '.' + letter);
  return names;
}

/// Drives the shape on every node that has it.
inline std::string shape(std::string_view name) {
  return std::string("shape.").append(name);
}

/// Is added to that on one node.
inline std::string shape_on(std::string_view name, std::string_view node) {
  return shape(name).append("@").append(node);
}

/// A stem for `parts_of`. `property` is "position", "rotation" or "scale".
inline std::string bone(std::string_view name, std::string_view property) {
  return std::string("bone.").append(name).append(".").append(property);
}

/// The same, in the file's own terms, for whatever has no bone's channel.
inline std::string node(std::string_view name, std::string_view property) {
  return std::string("node.").append(name).append(".").append(property);
}

/// A stem too. `property` is "colour" (rgba), "emission" (rgb), "uv_offset" or "uv_scale" (xy).
inline std::string material(std::string_view name, std::string_view property) {
  return std::string("material.").append(name).append(".").append(property);
}

/// A VRM expression's weight.
inline std::string expression(std::string_view name) {
  return std::string("expression.").append(name);
}

}  // namespace troupe::channel_names
