#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/geometry.hpp"
#include "troupe/base/image.hpp"

namespace troupe::picture {

/// Triangles whose corners run counter-clockwise when seen from the front.
struct Mesh {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< One per position, or else the mesh is drawn with flat faces.
  std::vector<Vec2> uvs;      ///< One per position, or none. (0, 0) is a texture's top left corner.
  std::vector<std::uint32_t> indices;
  std::vector<std::array<float, 4>> tints;  ///< One per position, or none: they multiply colour and opacity.
};

/// A picture, prepared for smooth drawing at any size. Copies share its pixels.
class Texture {
 public:
  enum class Wrap : std::uint8_t { repeat, mirror, clamp };

  struct Sampling {
    Wrap across = Wrap::repeat;
    Wrap down = Wrap::repeat;
    bool blocky = false;  ///< When enlarged, its pixels are squares.
  };

  /// An image that is empty, or whose pixels do not match its size, becomes one black pixel.
  explicit Texture(Image image = {}, Wrap wrap = Wrap::repeat);

  [[nodiscard]] Texture with(Sampling sampling) const;

  /// The image, then each half of the size before, down to one pixel.
  [[nodiscard]] const std::vector<Image>& levels() const { return *levels_; }
  [[nodiscard]] Sampling sampling() const { return sampling_; }

 private:
  std::shared_ptr<const std::vector<Image>> levels_;
  Sampling sampling_;
};

/// The metal and roughness model of glTF. A texture multiplies the values above it.
struct Material {
  enum class Alpha : std::uint8_t { opaque, mask, blend };

  std::string name;
  Vec3 colour{1, 1, 1};
  float opacity = 1;
  std::optional<std::size_t> texture;
  Vec3 emission;
  std::optional<std::size_t> emission_texture;
  float roughness = 0.6F;  ///< 0..1, as are the next two.
  float metalness = 0;
  float specular = 1;  ///< Scales the reflections of a non-metal.
  Alpha alpha = Alpha::opaque;
  float alpha_cutoff = 0.5F;  ///< A mask is a hole wherever its opacity is less.
  bool double_sided = false;
  bool unlit = false;  ///< Shows its colour as it is.
  bool toon = false;   ///< The same, but a little darker where it turns from the first lamp.
};

/// Indexes into a model. Any number of parts may share a mesh.
struct Part {
  std::size_t mesh = 0;
  std::size_t material = 0;
};

struct Node {
  std::string name;
  std::optional<std::size_t> parent;  ///< An earlier node. Any other index counts as none.
  Transform transform;
  std::vector<Part> parts;
};

struct Model {
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Texture> textures;

  /// The index of the first node of this name.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  /// Where a point in the space of `nodes[node]`, which must exist, lies in the model's own space.
  [[nodiscard]] Vec3 locate(std::size_t node, Vec3 point = {}) const;
};

}  // namespace troupe::picture
