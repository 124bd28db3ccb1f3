#pragma once

#include "base/vectors.hpp"

// Quaternions of unit length. Like `maths`, these give the same bits on every machine.

namespace troupe {

/// `inner`, then `outer`.
[[gnu::always_inline]] constexpr Quaternion operator*(Quaternion outer, Quaternion inner) {
  const Quaternion &a = outer, &b = inner;  // NOLINT(readability-isolate-declaration)
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr Quaternion operator*(Quaternion a, float n) {
  return {a.x * n, a.y * n, a.z * n, a.w * n};
}
constexpr Quaternion operator+(Quaternion a, Quaternion b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
constexpr float dot(Quaternion a, Quaternion b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
constexpr Quaternion inverse(Quaternion a) {
  return {-a.x, -a.y, -a.z, a.w};
}

/// The same rotation as `a`, with the sign that is nearer to `other`.
constexpr Quaternion aligned(Quaternion a, Quaternion other) {
  return dot(a, other) < 0 ? a * -1 : a;
}

/// No rotation, if `a` is zero or not finite.
inline Quaternion normalised(Quaternion a) {
  const float size = length(a);
  return size > 0 && std::isfinite(size) ? a * (1 / size) : Quaternion{};
}

constexpr Vec3 rotated(Quaternion rotation, Vec3 a) {
  const Vec3 axis{rotation.x, rotation.y, rotation.z};
  return a + cross(axis, cross(axis, a) + a * rotation.w) * 2;
}

/// At a steady speed, the short way round. `part` may lie a little outside 0..1.
Quaternion slerp(Quaternion from, Quaternion to, float part);

/// A rotation of which many parts will be taken. `part(p)` is `slerp({}, whole, p)`, but has no loop.
class Arc {
 public:
  Arc() = default;
  explicit Arc(Quaternion whole);

  /// `share` is from 0 to 1.
  [[nodiscard]] Quaternion part(float share) const {
    // Taylor's series, which is within 5e-7 of sine and cosine up to a right angle.
    const float x = half_angle_ * share;
    const float x2 = x * x;
    const float x4 = x2 * x2;
    const float sine = x * ((1 - x2 * (1.0F / 6)) + x4 * ((1.0F / 120 - x2 * (1.0F / 5040)) +
                                                          x4 * (1.0F / 362'880 - x2 * (1.0F / 39'916'800))));
    const float cosine = (1 - x2 * (1.0F / 2)) + x4 * ((1.0F / 24 - x2 * (1.0F / 720)) +
                                                       x4 * (1.0F / 40'320 - x2 * (1.0F / 3'628'800)));
    return {axis_.x * sine, axis_.y * sine, axis_.z * sine, cosine};
  }

 private:
  Vec3 axis_;
  float half_angle_ = 0;  // In radians.
};

/// Degrees about z, then about x, then about y, as VRM turns eyes.
Quaternion from_degrees(Vec3 angles);

/// The shortest turn that takes one unit vector to another.
Quaternion turn_between(Vec3 from, Vec3 to);

/// From and to four channels in the order x, y, z, w.
inline Quaternion load_rotation(const float* channels) {
  return {channels[0], channels[1], channels[2], channels[3]};
}
inline void store_rotation(Quaternion rotation, float* channels) {
  channels[0] = rotation.x;
  channels[1] = rotation.y;
  channels[2] = rotation.z;
  channels[3] = rotation.w;
}

}  // namespace troupe
