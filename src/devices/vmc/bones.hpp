#pragma once

#include <span>
#include <string>
#include <vector>

#include "troupe/avatar/poser.hpp"

namespace troupe::devices::vmc {

/// Turns frames into the bones of the VRM that a receiver shows.
class Bones {
 public:
  struct Bone {
    std::string name;  ///< One of Unity's `HumanBodyBones`.
    /// Both are within its parent, in Unity's space: left-handed, in metres, with the avatar facing +z.
    Vec3 position;
    Quaternion rotation;
  };

  /// `body` is that of a character of `avatar`.
  Bones(const Avatar& avatar, const Body& body);

  /// Each comes after its parent. They are valid until the next call.
  std::span<const Bone> at(std::span<const float> channels);

 private:
  Avatar shown_;
  Poser poser_;
  AvatarPose pose_;
  std::vector<Bone> bones_;
  std::vector<std::size_t> nodes_;  // Of `shown_`, for each bone.
};

}  // namespace troupe::devices::vmc
