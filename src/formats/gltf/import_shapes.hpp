#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/gltf/import_motions.hpp"

namespace troupe::gltf {

/// Those of one node's morph weights that need a curve, under their channels' names.
struct ShapeMotion {
  std::size_t node = 0;
  std::vector<std::string> channels;
  Spline spline;
};

/// A shape that moves alike on every node that has it is "shape.NAME", once, and so plays on other avatars
/// too. Any other is "shape.NAME@NODE".
std::vector<ShapeMotion> shape_motions(const Avatar& avatar, std::span<const Motion> motions);

}  // namespace troupe::gltf
