#pragma once

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "troupe/base/geometry.hpp"

namespace troupe {

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
  return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
  return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator*(Vec2 a, float n) {
  return {a.x * n, a.y * n};
}
constexpr float dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}
constexpr float cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, Vec3 b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
constexpr Vec3 operator*(Vec3 a, float n) {
  return {a.x * n, a.y * n, a.z * n};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) {
  return a = a + b;
}
constexpr float dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 grey(float level) {
  return {level, level, level};
}

inline bool is_finite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}
inline double finite_or_zero(double value) {
  return std::isfinite(value) ? value : 0;
}

template <class Vector>
float length(Vector a) {
  return std::sqrt(dot(a, a));
}

/// Zero if `a` has no direction.
template <class Vector>
Vector normalised(Vector a) {
  const float size = length(a);
  return size > 0 && std::isfinite(size) ? a * (1 / size) : Vector{};
}

template <class Value>
constexpr Value mix(Value from, Value to, float part) {
  return from + (to - from) * part;
}

/// Unlike `std::clamp`, this turns NaN into `low`, so the result is safe to make an integer of.
constexpr float within(float value, float low, float high) {
  return std::min(std::max(low, value), high);
}
constexpr float saturated(float value) {
  return within(value, 0, 1);
}
constexpr Vec3 saturated(Vec3 a) {
  return {saturated(a.x), saturated(a.y), saturated(a.z)};
}

/// Eases from 0 at `from` to 1 at `to`.
constexpr float smoothstep(float from, float to, float value) {
  const float part = saturated((value - from) / (to - from));
  return part * part * (3 - 2 * part);
}

/// `std::floor` is a library call on baseline x86-64. `value` must fit an int.
constexpr int floor_to_int(float value) {
  const int whole = static_cast<int>(value);
  return whole - static_cast<int>(static_cast<float>(whole) > value);
}

/// The unit vector at this angle from +x towards +y.
inline Vec2 bearing(double radians) {
  return {static_cast<float>(maths::cos(radians)), static_cast<float>(maths::sin(radians))};
}

/// A right-handed turn about a unit axis.
inline Quaternion turn(Vec3 axis, double radians) {
  const Vec2 half = bearing(radians / 2);
  return {axis.x * half.y, axis.y * half.y, axis.z * half.y, half.x};
}

/// A transform as a matrix: the images of the three axes and of the origin.
struct Affine {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  static Affine of(const Transform& transform);

  [[nodiscard]] Vec3 direction(Vec3 a) const { return x * a.x + y * a.y + z * a.z; }
  [[nodiscard]] Vec3 point(Vec3 a) const { return direction(a) + origin; }
  [[nodiscard]] bool mirrors() const { return dot(x, cross(y, z)) < 0; }

  /// What keeps normals square to their surface. It does not keep their length.
  [[nodiscard]] Affine for_normals() const;

  /// `inner`, then this.
  Affine operator*(const Affine& inner) const {
    return {direction(inner.x), direction(inner.y), direction(inner.z), point(inner.origin)};
  }
};

}  // namespace troupe
