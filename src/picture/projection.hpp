#pragma once

#include <array>
#include <optional>

#include "base/vectors.hpp"
#include "picture/model.hpp"
#include "picture/renderer.hpp"
#include "picture/samples.hpp"

namespace troupe::picture {

/// A point before the perspective division: it lies at pixel (x/w, y/w) with nearness z/w.
template <class Number>
struct Homogeneous {
  Number x;
  Number y;
  Number z;
  Number w;
};

/// A linear function of space.
struct Plane {
  Vec3 gradient;
  float offset = 0;

  [[nodiscard]] float at(Vec3 point) const { return dot(gradient, point) + offset; }
};

/// From space to a picture, with x to the right and y down. The default `w` makes it a parallel projection.
struct Projection {
  int width = 0;
  int height = 0;
  Plane x;
  Plane y;
  Plane z;
  Plane w{{}, 1};
  float least_w = 0.5F;  ///< The near plane.

  [[nodiscard]] Homogeneous<float> of(Vec3 point) const {
    return {x.at(point), y.at(point), z.at(point), w.at(point)};
  }
};

/// A camera's axes, each of unit length, and its focal length in pixels.
struct Lens {
  Vec3 right;
  Vec3 down;
  Vec3 forward;
  float focal_length;
};

/// Empty if the camera has no direction or its field of view is not between 0° and 180°.
std::optional<Lens> lens_of(const Camera& camera, int height);
std::optional<Projection> perspective(const Camera& camera, int width, int height);

/// The pieces of a triangle that lie beyond the near plane and not far outside the picture, as a convex
/// polygon.
struct ClippedPolygon {
  std::array<Vec3, 8> corners;  ///< As those of a `Facet`, in the triangle's own order.
  std::size_t count = 0;
};
ClippedPolygon clipped(const std::array<Homogeneous<float>, 3>& triangle, const Projection& projection);

/// One bit for each limit that the point is outside. A triangle with none needs no clipping.
unsigned outside_bits(const Homogeneous<float>& point, const Projection& projection);
inline constexpr unsigned not_finite_bit = 1U << 5;

/// The corner of a `Facet` for a point within the limits.
Vec3 in_picture(const Homogeneous<float>& point);

}  // namespace troupe::picture
