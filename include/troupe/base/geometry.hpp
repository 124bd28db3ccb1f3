#pragma once

namespace troupe {

struct Vec2 {
  float x = 0;
  float y = 0;

  bool operator==(const Vec2&) const = default;
};

/// A place or a direction in right-handed space, or red, green and blue in linear light.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vec3&) const = default;
};

/// A rotation. It need not be of unit length.
struct Quaternion {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  bool operator==(const Quaternion&) const = default;
};

/// Scales, then rotates, then moves.
struct Transform {
  Vec3 translation;
  Quaternion rotation;
  Vec3 scale{1, 1, 1};

  bool operator==(const Transform&) const = default;
};

}  // namespace troupe
