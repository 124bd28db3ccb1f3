#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/rotation.hpp"
#include "troupe/avatar/poser.hpp"

namespace troupe::test {

using Turns = std::map<std::string, Quaternion>;  ///< In the common frame, by humanoid name.
using Places = std::map<std::string, Vec3>;

/// How a tool would save one and the same person.
struct Build {
  /// The nodes' names, from the hips to the head and then along the left limbs, in the order of the joints in
  /// mannequin.cpp. "-" leaves one out, and "#" stands for `left` or `right`. Empty for the humanoid names.
  std::string names;
  std::string left = "left";
  std::string right = "right";
  std::string prefix;
  Turns rest;
  bool odd_axes = false;  ///< Each node has axes of its own.
  Transform root;         ///< Moves the whole person.
  Transform armature;     ///< Lies between the root and the hips, whose own transform undoes it.
  std::optional<int> vrm;
};

struct Mannequin {
  explicit Mannequin(const Build& build = {});

  /// Where the joints are, within the root, when the poser is given these channels.
  [[nodiscard]] Places posed(const Turns& turns, Vec3 hips = {}) const;

  Avatar avatar;
  std::map<std::string, std::size_t> nodes;  ///< By humanoid name.
};

/// Where the person's joints belong, worked out without an avatar. The hips are 1 above the ground.
Places expected_places(const Turns& turns, Vec3 hips = {});

/// Poses an avatar whose body has all its channels, spare ones too. Those not given are at rest.
AvatarPose pose_with(const Avatar& avatar, const std::map<std::string, float>& values);

}  // namespace troupe::test
