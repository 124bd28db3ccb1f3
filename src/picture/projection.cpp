#include "picture/projection.hpp"

#include <cmath>

#include "troupe/base/limits.hpp"

namespace troupe::picture {
namespace {

// Triangles may reach this many pixels past the picture, so that few need clipping.
constexpr float guard_band = 1024;
constexpr unsigned limit_count = 5;

// Negative outside the limit.
template <class Number>
Number clearance(const Homogeneous<Number>& point, unsigned limit, const Projection& projection) {
  switch (limit) {
    case 0: return point.w - projection.least_w;
    case 1: return point.x + guard_band * point.w;
    case 2: return point.y + guard_band * point.w;
    case 3: return (static_cast<Number>(projection.width) + guard_band) * point.w - point.x;
    default: return (static_cast<Number>(projection.height) + guard_band) * point.w - point.y;
  }
}

struct Polygon {
  void add(const Homogeneous<double>& corner) {
    // Rounding can make a polygon slightly concave, and so give it more corners than it should have.
    if (count < corners.size()) corners[count++] = corner;
  }

  std::array<Homogeneous<double>, 3 + limit_count> corners{};
  std::size_t count = 0;
};

Polygon cut(const Polygon& polygon, unsigned limit, const Projection& projection) {
  // Always measured from the inner end, so that both triangles on an edge find the same point.
  const auto crossing = [&](const Homogeneous<double>& inner, const Homogeneous<double>& outer) {
    const double inside = clearance(inner, limit, projection);
    const double part = inside / (inside - clearance(outer, limit, projection));
    return Homogeneous<double>{maths::lerp(inner.x, outer.x, part), maths::lerp(inner.y, outer.y, part),
                               maths::lerp(inner.z, outer.z, part), maths::lerp(inner.w, outer.w, part)};
  };
  Polygon kept;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Homogeneous<double>& from = polygon.corners[i];
    const Homogeneous<double>& to = polygon.corners[(i + 1) % polygon.count];
    const bool from_inside = clearance(from, limit, projection) >= 0;
    const bool to_inside = clearance(to, limit, projection) >= 0;
    if (from_inside) kept.add(from);
    if (from_inside != to_inside) kept.add(from_inside ? crossing(from, to) : crossing(to, from));
  }
  return kept;
}

// Whole 256ths of a pixel keep every edge's slope finite.
float snapped(float pixels) {
  return static_cast<float>(
             floor_to_int(within(pixels, -guard_band, limits::picture_side + guard_band) * 256 + 0.5F)) /
         256;
}

}  // namespace

std::optional<Lens> lens_of(const Camera& camera, int height) {
  const Vec3 forward = normalised(camera.target - camera.position);
  const Vec3 right = normalised(cross(forward, camera.up));
  const bool opens = camera.field_of_view_deg > 0 && camera.field_of_view_deg < 180;
  if (right == Vec3{} || !opens) return std::nullopt;
  const Vec2 edge = bearing(maths::radians(camera.field_of_view_deg) / 2);
  return Lens{right, cross(forward, right), forward, static_cast<float>(height) / 2 * edge.x / edge.y};
}

std::optional<Projection> perspective(const Camera& camera, int width, int height) {
  const std::optional<Lens> lens = lens_of(camera, height);
  if (!lens) return std::nullopt;
  const auto through_camera = [&](Vec3 gradient) { return Plane{gradient, -dot(gradient, camera.position)}; };
  const auto axis = [&](Vec3 direction, int pixels) {
    return through_camera(direction * lens->focal_length + lens->forward * (static_cast<float>(pixels) / 2));
  };
  return Projection{.width = width,
                    .height = height,
                    .x = axis(lens->right, width),
                    .y = axis(lens->down, height),
                    .z = {{}, 1},
                    .w = through_camera(lens->forward),
                    .least_w = std::max(1e-9F, camera.near_distance)};
}

ClippedPolygon clipped(const std::array<Homogeneous<float>, 3>& triangle, const Projection& projection) {
  Polygon polygon;
  for (const Homogeneous<float>& corner : triangle) polygon.add({corner.x, corner.y, corner.z, corner.w});
  for (unsigned limit = 0; limit < limit_count; ++limit) polygon = cut(polygon, limit, projection);

  ClippedPolygon result{.count = polygon.count};
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Homogeneous<double>& corner = polygon.corners[i];
    result.corners[i] =
        in_picture({static_cast<float>(corner.x), static_cast<float>(corner.y), static_cast<float>(corner.z),
                    std::max(static_cast<float>(corner.w), projection.least_w)});
  }
  return result;
}

unsigned outside_bits(const Homogeneous<float>& point, const Projection& projection) {
  if (!std::isfinite(point.x + point.y + point.z + point.w)) return not_finite_bit;
  const auto bit = [&](unsigned limit) { return clearance(point, limit, projection) < 0 ? 1U << limit : 0; };
  return bit(0) | bit(1) | bit(2) | bit(3) | bit(4);
}

Vec3 in_picture(const Homogeneous<float>& point) {
  return {snapped(point.x / point.w), snapped(point.y / point.w), point.z / point.w};
}

}  // namespace troupe::picture
