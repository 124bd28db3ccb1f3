#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "avatar/humanoid.hpp"
#include "base/vectors.hpp"
#include "troupe/avatar/avatar.hpp"

namespace troupe {

/// An avatar's bones under their common names.
///
/// A bone's channels are in the common frame: a T-pose that faces +z with y up, in which no bone is rotated.
/// So one clip plays on any humanoid, whatever its proportions, axes and resting pose.
class Skeleton {
 public:
  struct Bone {
    std::string_view name;
    std::size_t node = 0;
    /// The node's rotation is `before` × the common rotation × `after`.
    Quaternion before;
    Quaternion after;
    Quaternion rest;  ///< The common rotation in which the file has it.
  };

  /// From a VRM's own list, or else from the nodes' names.
  explicit Skeleton(const Avatar& avatar);

  /// Whether it has a whole body. If not, it has no bone below the chest.
  [[nodiscard]] bool is_humanoid() const { return is_humanoid_; }

  /// In the order of `humanoid_bone_names`.
  [[nodiscard]] std::span<const Bone> bones() const { return bones_; }
  /// Each is null if there is none.
  [[nodiscard]] const Bone* find(std::string_view name) const;
  [[nodiscard]] const Bone* bone_of(std::size_t node) const;

  /// Between the hips node's translation and the common one: its step from the T-pose, in heights of the
  /// hips.
  [[nodiscard]] Vec3 common_hips(Vec3 translation) const;
  [[nodiscard]] Vec3 own_hips(Vec3 common) const;

  /// Turns the file's space so that the avatar faces +z with y up.
  [[nodiscard]] Quaternion facing() const { return facing_; }

  /// These two are in that turned space, in the file's units.
  [[nodiscard]] Vec3 rest_position(std::size_t node) const { return positions_[node]; }
  /// Between the eyes. Without eye bones it is estimated from the head, and without a head it is the origin.
  [[nodiscard]] Vec3 eye_position() const { return eye_position_; }

  /// Above the ground in the T-pose, in the file's units. 0 unless it is humanoid.
  [[nodiscard]] float hips_height() const { return hips_height_; }

 private:
  std::vector<Bone> bones_;
  std::vector<Vec3> positions_;
  Quaternion facing_;
  Vec3 eye_position_;
  Vec3 hips_rest_;
  Vec3 common_hips_rest_;
  Affine hips_to_common_;
  float hips_height_ = 0;
  bool is_humanoid_ = false;
};

}  // namespace troupe
