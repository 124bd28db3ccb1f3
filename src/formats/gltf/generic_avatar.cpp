#include "formats/gltf/generic_avatar.hpp"

#include <array>
#include <span>

#include "formats/gltf/vrma_names.hpp"

namespace troupe {
namespace {

struct Joint {
  std::string_view name;
  std::string_view parent;
  Vec3 offset;  // In metres.
};

constexpr std::array trunk{
    Joint{"hips", "", {0, 0.9F, 0}},
    Joint{"spine", "hips", {0, 0.08F, 0}},
    Joint{"chest", "spine", {0, 0.12F, 0}},
    Joint{"upperChest", "chest", {0, 0.12F, 0}},
    Joint{"neck", "upperChest", {0, 0.16F, 0}},
    Joint{"head", "neck", {0, 0.1F, 0}},
    Joint{"jaw", "head", {0, 0.01F, 0.02F}},
};

// A parent with a capital letter is on the same side.
constexpr std::array left_side{
    Joint{"Eye", "head", {0.03F, 0.06F, 0.07F}},
    Joint{"UpperLeg", "hips", {0.09F, -0.04F, 0}},
    Joint{"LowerLeg", "UpperLeg", {0, -0.39F, 0}},
    Joint{"Foot", "LowerLeg", {0, -0.39F, 0}},
    Joint{"Toes", "Foot", {0, -0.06F, 0.12F}},
    Joint{"Shoulder", "upperChest", {0.03F, 0.12F, 0}},
    Joint{"UpperArm", "Shoulder", {0.12F, 0, 0}},
    Joint{"LowerArm", "UpperArm", {0.26F, 0, 0}},
    Joint{"Hand", "LowerArm", {0.24F, 0, 0}},
    Joint{"ThumbMetacarpal", "Hand", {0.02F, 0, 0.02F}},
    Joint{"ThumbProximal", "ThumbMetacarpal", {0.025F, 0, 0.025F}},
    Joint{"ThumbDistal", "ThumbProximal", {0.02F, 0, 0.02F}},
    Joint{"IndexProximal", "Hand", {0.085F, 0, 0.025F}},
    Joint{"IndexIntermediate", "IndexProximal", {0.035F, 0, 0}},
    Joint{"IndexDistal", "IndexIntermediate", {0.022F, 0, 0}},
    Joint{"MiddleProximal", "Hand", {0.087F, 0, 0.005F}},
    Joint{"MiddleIntermediate", "MiddleProximal", {0.04F, 0, 0}},
    Joint{"MiddleDistal", "MiddleIntermediate", {0.025F, 0, 0}},
    Joint{"RingProximal", "Hand", {0.083F, 0, -0.013F}},
    Joint{"RingIntermediate", "RingProximal", {0.036F, 0, 0}},
    Joint{"RingDistal", "RingIntermediate", {0.023F, 0, 0}},
    Joint{"LittleProximal", "Hand", {0.076F, 0, -0.03F}},
    Joint{"LittleIntermediate", "LittleProximal", {0.028F, 0, 0}},
    Joint{"LittleDistal", "LittleIntermediate", {0.018F, 0, 0}},
};

void add_bone(Avatar& avatar, Vrm& vrm, const std::string& name, const std::string& parent, Vec3 offset) {
  AvatarNode node{.name = name, .rest = {.translation = offset}, .is_joint = true};
  if (!parent.empty()) node.parent = vrm.bones.at(parent);
  vrm.bones[name] = avatar.nodes.size();
  avatar.nodes.push_back(std::move(node));
}

void add_side(Avatar& avatar, Vrm& vrm, const std::string& side, float mirror) {
  for (const Joint& joint : left_side) {
    const std::string parent(joint.parent);
    add_bone(avatar, vrm, side + std::string(joint.name), vrm.bones.contains(parent) ? parent : side + parent,
             {joint.offset.x * mirror, joint.offset.y, joint.offset.z});
  }
}

}  // namespace

Avatar generic_vrm_avatar() {
  Avatar avatar;
  Vrm vrm;
  for (const Joint& joint : trunk)
    add_bone(avatar, vrm, std::string(joint.name), std::string(joint.parent), joint.offset);
  add_side(avatar, vrm, "left", 1);
  add_side(avatar, vrm, "right", -1);

  // An expression that binds nothing would count as missing.
  AvatarNode face{.name = "face", .has_mesh = true};
  for (const gltf::vrma::Preset& preset : gltf::vrma::presets) {
    vrm.expressions.push_back({.name = std::string(preset.name),
                               .preset = true,
                               .shapes = {{avatar.nodes.size(), face.shapes.size()}}});
    face.shapes.push_back({"target" + std::to_string(face.shapes.size())});
  }
  avatar.nodes.push_back(std::move(face));

  constexpr VrmLookAt::Range one_to_one{90, 90};
  vrm.look_at = VrmLookAt{true, {0, 0.06F, 0}, one_to_one, one_to_one, one_to_one, one_to_one};
  avatar.vrm = std::move(vrm);
  return avatar;
}

}  // namespace troupe
