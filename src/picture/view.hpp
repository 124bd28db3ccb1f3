#pragma once

#include <cstdint>
#include <vector>

#include "picture/projection.hpp"
#include "picture/samples.hpp"
#include "picture/scene.hpp"

namespace troupe::picture {

/// The centre of the covered samples of a pixel. Unlike the pixel's own centre, it is inside the triangle.
Vec2 centroid(int x, int y, Coverage coverage);

/// A scene as a camera or a lamp sees it.
class View {
 public:
  /// Replaces the contents. `scene` must outlive their use.
  void project(const Scene& scene, const Projection& projection);

  /// The pixels that any facet may touch.
  [[nodiscard]] const Region& bounds() const { return bounds_; }

  /// Draws all but the blended materials.
  void draw_solids(Samples& samples) const;

  /// Roughly from the nearest to the farthest.
  [[nodiscard]] const std::vector<Facet>& blended() const { return blended_; }

  /// The share of each corner at a point of the picture, with perspective.
  [[nodiscard]] Vec3 weights(const Scene::Triangle& triangle, Vec2 point) const;

  /// Of the whole pixel, even where the triangle covers only part, so that no seam shows between triangles.
  [[nodiscard]] Footprint footprint(const Scene::Triangle& triangle, int x, int y) const;

  /// The vertex colour at a point of the picture.
  [[nodiscard]] Texel tint(const Scene::Triangle& triangle, Vec2 point) const;

  /// How far from the camera the triangle is, at the centre of a pixel that it touches.
  [[nodiscard]] float depth(const Scene::Triangle& triangle, int x, int y) const;

 private:
  struct Vertex {
    Homogeneous<float> projected;
    Vec3 in_picture;
    unsigned outside_bits;
  };

  /// The samples of a pixel at which a mask has no hole.
  [[nodiscard]] Coverage unmasked(const Scene::Triangle& triangle, int x, int y, Coverage coverage) const;

  void add_triangle(std::uint32_t index, const Projection& projection);
  void add_facet(Vec3 a, Vec3 b, Vec3 c, std::uint32_t triangle);

  const Scene* scene_ = nullptr;
  std::vector<Vertex> vertices_;
  std::vector<Facet> opaque_;
  std::vector<Facet> masked_;
  std::vector<Facet> blended_;
  Vec2 least_;
  Vec2 most_;
  Region bounds_;
};

}  // namespace troupe::picture
