#pragma once

#include <vector>

#include "calls/call.hpp"
#include "troupe/base/geometry.hpp"
#include "troupe/base/image.hpp"

// How geometry and pictures cross to the page.

namespace troupe::studio {

inline Json to_json(Vec2 point) {
  return Json::Array{point.x, point.y};
}

inline Json to_json(Vec3 point) {
  return Json::Array{point.x, point.y, point.z};
}

template <class Point>
Json to_json(const std::vector<Point>& points) {
  Json::Array list;
  for (const Point& point : points) list.push_back(to_json(point));
  return list;
}

/// As ten floats: translation, rotation and scale.
inline void send_transform(Call& call, const Transform& transform) {
  static_assert(sizeof(Transform) == 10 * sizeof(float));
  call.send(std::span(&transform, 1));
}

/// Its pixels go as bytes, and this gives its size.
inline Json send_image(Call& call, const Image& image) {
  call.send(std::span<const Rgba>(image.pixels));
  return Json::Object{{"width", image.width}, {"height", image.height}};
}

}  // namespace troupe::studio
