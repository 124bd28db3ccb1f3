#include "avatar/humanoid.hpp"

#include <algorithm>

namespace troupe {
namespace {

struct Joint {
  std::string_view name;
  std::string_view parent;
};

constexpr std::array<Joint, 55> joints{{
    {"hips", ""},
    {"spine", "hips"},
    {"chest", "spine"},
    {"upperChest", "chest"},
    {"neck", "upperChest"},
    {"head", "neck"},
    {"leftEye", "head"},
    {"rightEye", "head"},
    {"jaw", "head"},
    {"leftUpperLeg", "hips"},
    {"leftLowerLeg", "leftUpperLeg"},
    {"leftFoot", "leftLowerLeg"},
    {"leftToes", "leftFoot"},
    {"rightUpperLeg", "hips"},
    {"rightLowerLeg", "rightUpperLeg"},
    {"rightFoot", "rightLowerLeg"},
    {"rightToes", "rightFoot"},
    {"leftShoulder", "upperChest"},
    {"leftUpperArm", "leftShoulder"},
    {"leftLowerArm", "leftUpperArm"},
    {"leftHand", "leftLowerArm"},
    {"rightShoulder", "upperChest"},
    {"rightUpperArm", "rightShoulder"},
    {"rightLowerArm", "rightUpperArm"},
    {"rightHand", "rightLowerArm"},
    {"leftThumbMetacarpal", "leftHand"},
    {"leftThumbProximal", "leftThumbMetacarpal"},
    {"leftThumbDistal", "leftThumbProximal"},
    {"leftIndexProximal", "leftHand"},
    {"leftIndexIntermediate", "leftIndexProximal"},
    {"leftIndexDistal", "leftIndexIntermediate"},
    {"leftMiddleProximal", "leftHand"},
    {"leftMiddleIntermediate", "leftMiddleProximal"},
    {"leftMiddleDistal", "leftMiddleIntermediate"},
    {"leftRingProximal", "leftHand"},
    {"leftRingIntermediate", "leftRingProximal"},
    {"leftRingDistal", "leftRingIntermediate"},
    {"leftLittleProximal", "leftHand"},
    {"leftLittleIntermediate", "leftLittleProximal"},
    {"leftLittleDistal", "leftLittleIntermediate"},
    {"rightThumbMetacarpal", "rightHand"},
    {"rightThumbProximal", "rightThumbMetacarpal"},
    {"rightThumbDistal", "rightThumbProximal"},
    {"rightIndexProximal", "rightHand"},
    {"rightIndexIntermediate", "rightIndexProximal"},
    {"rightIndexDistal", "rightIndexIntermediate"},
    {"rightMiddleProximal", "rightHand"},
    {"rightMiddleIntermediate", "rightMiddleProximal"},
    {"rightMiddleDistal", "rightMiddleIntermediate"},
    {"rightRingProximal", "rightHand"},
    {"rightRingIntermediate", "rightRingProximal"},
    {"rightRingDistal", "rightRingIntermediate"},
    {"rightLittleProximal", "rightHand"},
    {"rightLittleIntermediate", "rightLittleProximal"},
    {"rightLittleDistal", "rightLittleIntermediate"},
}};

constexpr auto all_bone_names = [] {
  std::array<std::string_view, joints.size()> all;
  for (std::size_t i = 0; i < joints.size(); ++i) all[i] = joints[i].name;
  return all;
}();

}  // namespace

std::span<const std::string_view> humanoid_bone_names() {
  return all_bone_names;
}

std::string_view humanoid_parent(std::string_view bone) {
  for (const Joint& joint : joints)
    if (joint.name == bone) return joint.parent;
  return {};
}

std::array<std::string, 3> finger_bones(std::string_view side, std::string_view finger) {
  const std::string stem = std::string(side).append(finger);
  if (finger == "Thumb") return {stem + "Metacarpal", stem + "Proximal", stem + "Distal"};
  return {stem + "Proximal", stem + "Intermediate", stem + "Distal"};
}

bool is_face_bone(std::string_view bone) {
  return humanoid_parent(bone) == "head";
}

bool is_bust_bone(std::string_view bone) {
  return bone == "neck" || bone == "head" || is_face_bone(bone);
}

bool is_upper_body_bone(std::string_view bone) {
  while (!bone.empty() && bone != "chest") bone = humanoid_parent(bone);
  return !bone.empty();
}

BoneNodes with_sides_swapped(const BoneNodes& bones) {
  constexpr std::string_view left = "left";
  constexpr std::string_view right = "right";
  BoneNodes swapped;
  for (const auto& [name, node] : bones) {
    std::string other = name;
    if (name.starts_with(left)) other.replace(0, left.size(), right);
    if (name.starts_with(right)) other.replace(0, right.size(), left);
    swapped.emplace(std::move(other), node);
  }
  return swapped;
}

bool is_whole(const BoneNodes& bones) {
  constexpr std::array required{"hips",          "spine",         "head",          "leftUpperLeg",
                                "leftLowerLeg",  "leftFoot",      "rightUpperLeg", "rightLowerLeg",
                                "rightFoot",     "leftUpperArm",  "leftLowerArm",  "leftHand",
                                "rightUpperArm", "rightLowerArm", "rightHand"};
  return std::all_of(required.begin(), required.end(),
                     [&](const char* name) { return bones.contains(name); });
}

}  // namespace troupe
