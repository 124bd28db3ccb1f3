#include "base/vectors.hpp"

namespace troupe {

Affine Affine::of(const Transform& transform) {
  const Quaternion& rotation = transform.rotation;
  const Vec3 axis{rotation.x, rotation.y, rotation.z};
  const float norm = dot(axis, axis) + rotation.w * rotation.w;
  const float gain = norm > 0 ? 2 / norm : 0;
  const auto rotated = [&](Vec3 a) { return a + cross(axis, cross(axis, a) + a * rotation.w) * gain; };
  return {rotated({transform.scale.x, 0, 0}), rotated({0, transform.scale.y, 0}),
          rotated({0, 0, transform.scale.z}), transform.translation};
}

Affine Affine::for_normals() const {
  const float sign = mirrors() ? -1 : 1;
  return {cross(y, z) * sign, cross(z, x) * sign, cross(x, y) * sign, {}};
}

}  // namespace troupe
