#include "base/rotation.hpp"

#include <array>

namespace troupe {
namespace {

constexpr int most_terms = 24;

constexpr std::array<float, most_terms> term_scales = [] {
  std::array<float, most_terms> scales{};
  for (int i = 1; i < most_terms; ++i) scales[i] = 1.0F / static_cast<float>(i * (2 * i + 1));
  return scales;
}();

}  // namespace

// sin(tθ) / sin θ is a power series in cos θ − 1 (Eberly, 2011), so no angle need be found. Keys that lie
// close together take two or three terms.
Quaternion slerp(Quaternion from, Quaternion to, float part) {
  to = aligned(to, from);
  const float gap = std::min(dot(from, to), 1.0F) - 1;
  const float rest = 1 - part;
  float from_term = rest;
  float to_term = part;
  float from_share = rest;
  float to_share = part;
  for (int i = 1; i < most_terms && std::abs(from_term) + std::abs(to_term) > 1e-5F; ++i) {
    const auto square = static_cast<float>(i * i);
    from_term *= (rest * rest - square) * term_scales[i] * gap;
    to_term *= (part * part - square) * term_scales[i] * gap;
    from_share += from_term;
    to_share += to_term;
  }
  return from * from_share + to * to_share;
}

Arc::Arc(Quaternion whole) {
  whole = aligned(whole, {});
  const Vec3 direction{whole.x, whole.y, whole.z};
  const float sine = length(direction);
  if (!(sine > 0)) return;
  axis_ = direction * (1 / sine);
  half_angle_ = static_cast<float>(maths::atan2(sine, whole.w));
}

Quaternion from_degrees(Vec3 angles) {
  return turn({0, 1, 0}, maths::radians(angles.y)) * turn({1, 0, 0}, maths::radians(angles.x)) *
         turn({0, 0, 1}, maths::radians(angles.z));
}

Quaternion turn_between(Vec3 from, Vec3 to) {
  const float cosine = dot(from, to);
  if (cosine > -0.99999F) {
    const Vec3 axis = cross(from, to);
    return normalised(Quaternion{axis.x, axis.y, axis.z, 1 + cosine});
  }
  const Vec3 axis = normalised(cross(from, std::abs(from.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
  return {axis.x, axis.y, axis.z, 0};
}

}  // namespace troupe
