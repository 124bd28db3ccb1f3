#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/vectors.hpp"
#include "picture/model.hpp"
#include "picture/texture.hpp"

namespace troupe::picture {

/// The node's parent, if it names an earlier node. So no model has a cycle.
std::optional<std::size_t> parent_of(const Model& model, std::size_t node);

/// A model's drawable triangles in one space and one list. It refers to the model's materials and textures.
class Scene {
 public:
  struct Vertex {
    Vec3 position;
    Vec3 normal;  ///< Of unit length, or zero if the mesh has none.
    Vec2 uv;
    Texel tint;
  };
  struct Triangle {
    std::array<std::uint32_t, 3> corners;
    bool is_tinted;
    const Material* material;
  };

  /// Replaces the contents, leaving out whatever has an index out of range.
  void assemble(const Model& model);

  /// White if there is no such texture.
  [[nodiscard]] Texel texel(std::optional<std::size_t> texture, const Footprint& footprint) const {
    return texture && *texture < textures_->size() ? filtered((*textures_)[*texture], footprint) : Texel{};
  }

  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;

 private:
  void add(const Mesh& mesh, const Material& material, const Affine& placement);

  std::vector<Affine> placements_;
  const std::vector<Texture>* textures_ = nullptr;
};

}  // namespace troupe::picture
