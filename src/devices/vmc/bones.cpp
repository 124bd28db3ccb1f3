#include "devices/vmc/bones.hpp"

#include "avatar/skeleton.hpp"
#include "base/rotation.hpp"
#include "formats/gltf/generic_avatar.hpp"
#include "formats/gltf/vrma_names.hpp"

namespace troupe::devices::vmc {
namespace {

std::string unity_name(std::string_view bone) {
  std::string name = gltf::vrma::old_bone_name(bone);
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

bool is_whole_vrm(const Avatar& avatar) {
  return avatar.vrm && is_whole({avatar.vrm->bones.begin(), avatar.vrm->bones.end()});
}

/// A model that is no size for a person was made in other units, or to no scale.
float metres_per_unit(const Skeleton& skeleton) {
  const float height = skeleton.hips_height();
  return height > 0.3F && height < 1.5F ? 1 : Skeleton(generic_vrm_avatar()).hips_height() / height;
}

/// A humanoid as it would be if it were made into a VRM: in a T-pose, in which no bone is rotated.
Avatar as_vrm(const Skeleton& skeleton) {
  const float scale = metres_per_unit(skeleton);
  Avatar avatar{.vrm = Vrm{}};
  std::vector<Quaternion> to_t_pose;
  for (const Skeleton::Bone& bone : skeleton.bones()) {
    std::string_view above = humanoid_parent(bone.name);
    while (!above.empty() && skeleton.find(above) == nullptr) above = humanoid_parent(above);

    AvatarNode node{.name = std::string(bone.name), .is_joint = true};
    Quaternion inherited;
    Vec3 offset{0, skeleton.hips_height(), 0};
    if (!above.empty()) {
      node.parent = avatar.vrm->bones.at(std::string(above));
      inherited = to_t_pose[*node.parent];
      offset = skeleton.rest_position(bone.node) - skeleton.rest_position(skeleton.find(above)->node);
    }
    node.rest.translation = rotated(inherited, offset) * scale;
    to_t_pose.push_back(inverse(bone.rest) * inherited);
    avatar.vrm->bones[node.name] = avatar.nodes.size();
    avatar.nodes.push_back(std::move(node));
  }
  return avatar;
}

/// Receivers load nothing but whole VRMs.
Avatar shown_for(const Avatar& avatar) {
  if (is_whole_vrm(avatar)) return avatar;
  const Skeleton skeleton(avatar);
  return skeleton.is_humanoid() ? as_vrm(skeleton) : generic_vrm_avatar();
}

}  // namespace

Bones::Bones(const Avatar& avatar, const Body& body) : shown_(shown_for(avatar)), poser_(shown_, body) {
  // The receiver keeps its own hold of whatever lies below a bust.
  const Skeleton own(avatar);
  for (const std::string_view name : humanoid_bone_names()) {
    const auto found = shown_.vrm->bones.find(std::string(name));
    if (found == shown_.vrm->bones.end() || (!own.is_humanoid() && own.find(name) == nullptr)) continue;
    bones_.push_back({.name = unity_name(name)});
    nodes_.push_back(found->second);
  }
}

std::span<const Bones::Bone> Bones::at(std::span<const float> channels) {
  poser_.pose(channels, pose_);
  // Unity mirrors a VRM as it loads it: version 0.x in z and 1.0 in x, which leaves either facing +z.
  const Vec3 mirror = shown_.vrm->version == 0 ? Vec3{1, 1, -1} : Vec3{-1, 1, 1};
  for (std::size_t i = 0; i < bones_.size(); ++i) {
    const Transform& node = pose_.nodes[nodes_[i]];
    const Quaternion turn = normalised(node.rotation);
    bones_[i].position = node.translation * mirror;
    // In a mirror, a turn about the mirrored axis goes the other way.
    bones_[i].rotation = {-turn.x * mirror.x, -turn.y * mirror.y, -turn.z * mirror.z, turn.w};
  }
  return bones_;
}

}  // namespace troupe::devices::vmc
