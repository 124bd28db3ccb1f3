#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "picture/model.hpp"

namespace troupe::picture {

/// What an `Avatar` looks like: the geometry and pictures that it leaves out. Nodes, shapes, materials and
/// textures are numbered as in the avatar. Whatever has an index out of range is ignored.
struct Figure {
  /// What a morph target adds to one vertex, at a weight of 1.
  struct Move {
    std::uint32_t vertex = 0;
    Vec3 position;
    Vec3 normal;
  };
  /// A vertex's weights need not add up to 1. A vertex with none follows the mesh's own node.
  struct Influence {
    std::uint32_t vertex = 0;
    std::uint32_t joint = 0;  ///< In the skin.
    float weight = 1;
  };
  /// Triangles of one material.
  struct Piece {
    Mesh mesh;
    std::optional<std::size_t> material;
    std::vector<std::vector<Move>> shapes;
    std::vector<Influence> influences;
  };
  struct Joint {
    std::size_t node = 0;
    /// From the mesh's space to the node's, column by column.
    std::array<float, 16> inverse_bind{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  };
  /// A piece where a node shows it.
  struct Instance {
    std::size_t node = 0;
    std::size_t piece = 0;
    std::optional<std::size_t> skin;
  };
  /// The values of a material that no performance changes.
  struct Coat {
    Material material;  ///< A pose's `Finish` replaces its colour, opacity, emission and texture.
    float opacity_scale = 1;
    float emission_scale = 1;
    float uv_rotation = 0;  ///< Radians, as in KHR_texture_transform.
  };

  std::vector<Piece> pieces;
  std::vector<std::vector<Joint>> skins;
  std::vector<Instance> instances;
  std::vector<Coat> materials;
  std::vector<Texture> textures;
};

}  // namespace troupe::picture
