#include "avatar/skeleton.hpp"

#include <algorithm>

#include "avatar/recognise.hpp"
#include "avatar/stance.hpp"
#include "base/rotation.hpp"

namespace troupe {
namespace {

constexpr Quaternion about_face{0, 1, 0, 0};

/// A node that is listed twice is the first of its bones.
BoneNodes listed_bones(const Avatar& avatar) {
  BoneNodes bones;
  if (!avatar.vrm) return bones;
  std::vector<bool> is_taken(avatar.nodes.size());
  for (const std::string_view name : humanoid_bone_names()) {
    const auto found = avatar.vrm->bones.find(std::string(name));
    if (found == avatar.vrm->bones.end() || found->second >= is_taken.size() || is_taken[found->second])
      continue;
    is_taken[found->second] = true;
    bones.insert(*found);
  }
  if (!is_whole(bones))
    std::erase_if(bones, [](const auto& bone) { return !is_upper_body_bone(bone.first); });
  return bones;
}

/// The ground is at 0, unless the feet are clearly elsewhere.
float height_of_hips(const BoneNodes& bones, std::span<const Vec3> positions) {
  const float hips = positions[bones.at("hips")].y;
  float lowest = hips;
  for (const char* name : {"leftFoot", "rightFoot", "leftToes", "rightToes"})
    if (bones.contains(name)) lowest = std::min(lowest, positions[bones.at(name)].y);
  const bool is_grounded = hips > 0 && lowest > -hips / 20 && lowest < hips / 3;
  const float height = is_grounded ? hips : hips - lowest;
  return height > 0 && std::isfinite(height) ? height : 1;
}

Vec3 between_eyes(const Avatar& avatar, const NodeTree& tree, const Skeleton& skeleton) {
  const Skeleton::Bone* left = skeleton.find("leftEye");
  const Skeleton::Bone* right = skeleton.find("rightEye");
  if (left != nullptr && right != nullptr)
    return mix(skeleton.rest_position(left->node), skeleton.rest_position(right->node), 0.5F);
  const Skeleton::Bone* head = skeleton.find("head");
  if (head == nullptr) return {};
  if (avatar.vrm && avatar.vrm->look_at && avatar.vrm->look_at->offset_from_head != Vec3{})
    return rotated(skeleton.facing(), tree[head->node].matrix.point(avatar.vrm->look_at->offset_from_head));

  // A person's eyes are a little under half way to the crown, and as far forward.
  const Vec3 base = skeleton.rest_position(head->node);
  float to_crown = skeleton.hips_height() * 0.17F;
  for (const std::size_t node : tree.below(head->node))
    if (tree[node].parent == head->node)
      to_crown = std::max(to_crown, skeleton.rest_position(node).y - base.y);
  return base + Vec3{0, 0.45F, 0.45F} * to_crown;
}

}  // namespace

Skeleton::Skeleton(const Avatar& avatar) {
  const NodeTree tree(avatar.nodes);
  BoneNodes nodes = listed_bones(avatar);
  const bool is_listed = !nodes.empty();
  if (!is_listed) nodes = recognise_bones(avatar.nodes, tree);
  is_humanoid_ = is_whole(nodes);

  for (std::size_t node = 0; node < avatar.nodes.size(); ++node) positions_.push_back(tree.position(node));
  const auto turn_round = [&](Quaternion by) {
    facing_ = by * facing_;
    for (Vec3& position : positions_) position = rotated(by, position);
  };
  if (!avatar.vrm || (is_humanoid_ && !is_listed)) {
    turn_round(facing_of(nodes, positions_));
  } else if (avatar.vrm->version == 0) {
    turn_round(about_face);
  }
  if (faces_backwards(nodes, positions_)) turn_round(about_face);
  if (has_sides_swapped(nodes, positions_)) nodes = with_sides_swapped(nodes);

  // A VRM's rest is its T-pose by definition, and other players take it as it is. Some plainly break that
  // rule.
  const bool is_t_posed = is_listed && has_level_arms(nodes, positions_);
  BoneTurns turns = is_t_posed ? BoneTurns() : turns_to_t_pose(nodes, positions_);
  for (const std::string_view name : humanoid_bone_names()) {
    const Quaternion inherited = turns[std::string(humanoid_parent(name))];
    const Quaternion own = turns.emplace(name, inherited).first->second;
    const auto found = nodes.find(name);
    if (found == nodes.end()) continue;
    const Quaternion above = facing_ * tree.parent_place(found->second).rotation;
    bones_.push_back(
        {.name = name,
         .node = found->second,
         .before = normalised(inverse(inherited * above)),
         .after = normalised(own * above * normalised(avatar.nodes[found->second].rest.rotation)),
         .rest = own == inherited ? Quaternion{} : aligned(normalised(inherited * inverse(own)), {})});
  }

  if (is_humanoid_) {
    const std::size_t hips = nodes.at("hips");
    const float rise = is_t_posed ? 0 : rise_to_t_pose(nodes, positions_);
    hips_height_ = height_of_hips(nodes, positions_) + rise;
    hips_rest_ = avatar.nodes[hips].rest.translation;
    common_hips_rest_ = {0, -rise / hips_height_, 0};
    hips_to_common_ =
        Affine::of({.rotation = facing_, .scale = grey(1 / hips_height_)}) * tree.parent_place(hips).matrix;
  }
  const Vec3 eyes = between_eyes(avatar, tree, *this);
  if (is_finite(eyes)) eye_position_ = eyes;
}

const Skeleton::Bone* Skeleton::find(std::string_view name) const {
  const auto found =
      std::find_if(bones_.begin(), bones_.end(), [&](const Bone& bone) { return bone.name == name; });
  return found != bones_.end() ? &*found : nullptr;
}

const Skeleton::Bone* Skeleton::bone_of(std::size_t node) const {
  const auto found =
      std::find_if(bones_.begin(), bones_.end(), [&](const Bone& bone) { return bone.node == node; });
  return found != bones_.end() ? &*found : nullptr;
}

Vec3 Skeleton::common_hips(Vec3 translation) const {
  return hips_to_common_.direction(translation - hips_rest_) + common_hips_rest_;
}

// Cramer's rule.
Vec3 Skeleton::own_hips(Vec3 common) const {
  const auto& [x, y, z, origin] = hips_to_common_;
  const Vec3 away = common - common_hips_rest_;
  const Vec3 shares{dot(away, cross(y, z)), dot(away, cross(z, x)), dot(away, cross(x, y))};
  const Vec3 step = shares * (1 / dot(x, cross(y, z)));
  return is_finite(step) ? hips_rest_ + step : hips_rest_;
}

}  // namespace troupe
