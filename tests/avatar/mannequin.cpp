#include "mannequin.hpp"

#include <sstream>

#include "troupe/avatar/anatomy.hpp"

namespace troupe::test {
namespace {

struct Joint {
  std::string name;
  std::string parent;
  Vec3 step;
};

std::string with_side(std::string name, const std::string& side) {
  if (const std::size_t at = name.find('#'); at != std::string::npos) name.replace(at, 1, side);
  return name;
}

/// Calls `visit` with each joint after its parent, its place in the list, and whether it is on the right.
void for_each_joint(const std::function<void(const Joint&, std::size_t, bool)>& visit) {
  const std::vector<Joint> joints{{"hips", "", {0, 1, 0}},
                                  {"spine", "hips", {0, 0.1F, 0}},
                                  {"chest", "spine", {0, 0.12F, 0}},
                                  {"upperChest", "chest", {0, 0.12F, 0}},
                                  {"neck", "upperChest", {0, 0.16F, 0}},
                                  {"head", "neck", {0, 0.1F, 0}},
                                  {"#Eye", "head", {0.03F, 0.07F, 0.08F}},
                                  {"#Shoulder", "upperChest", {0.04F, 0.1F, 0}},
                                  {"#UpperArm", "#Shoulder", {0.12F, 0, 0}},
                                  {"#LowerArm", "#UpperArm", {0.28F, 0, 0}},
                                  {"#Hand", "#LowerArm", {0.25F, 0, 0}},
                                  {"#IndexProximal", "#Hand", {0.09F, 0, 0.03F}},
                                  {"#IndexIntermediate", "#IndexProximal", {0.04F, 0, 0}},
                                  {"#LittleProximal", "#Hand", {0.09F, 0, -0.03F}},
                                  {"#UpperLeg", "hips", {0.09F, -0.05F, 0}},
                                  {"#LowerLeg", "#UpperLeg", {0, -0.45F, 0}},
                                  {"#Foot", "#LowerLeg", {0, -0.42F, 0}},
                                  {"#Toes", "#Foot", {0, -0.06F, 0.13F}}};
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const auto& [name, parent, step] = joints[i];
    visit({with_side(name, "left"), with_side(parent, "left"), step}, i, false);
    if (name[0] == '#')
      visit({with_side(name, "right"), with_side(parent, "right"), step * Vec3{-1, 1, 1}}, i, true);
  }
}

}  // namespace

Places expected_places(const Turns& turns, Vec3 hips) {
  Places places{{"", hips}};
  Turns totals;
  for_each_joint([&](const Joint& joint, std::size_t /*index*/, bool /*is_right*/) {
    places[joint.name] = places[joint.parent] + rotated(totals[joint.parent], joint.step);
    totals[joint.name] =
        totals[joint.parent] * (turns.contains(joint.name) ? turns.at(joint.name) : Quaternion{});
  });
  return places;
}

Mannequin::Mannequin(const Build& build) {
  std::vector<std::string> names;
  std::istringstream words(build.names);
  for (std::string word; words >> word;) names.push_back(word);

  Places places = expected_places(build.rest);
  places = expected_places(build.rest, {0, 0.08F - places["leftFoot"].y, 0});
  avatar.nodes = {{.name = "Scene", .rest = build.root},
                  {.name = "Rig", .parent = 0, .rest = build.armature}};
  std::vector<Transform> wholes{{}, build.armature};  // Within the root.
  std::map<std::string, std::size_t> carriers{{"", 1}};
  for_each_joint([&](const Joint& joint, std::size_t index, bool is_right) {
    const std::size_t parent = carriers[joint.name] = carriers[joint.parent];
    const std::string name =
        names.empty() ? joint.name : with_side(names.at(index), is_right ? build.right : build.left);
    if (name == "-") return;
    const auto seed = static_cast<float>(wholes.size());
    const Quaternion axes = build.odd_axes ? from_degrees({37 * seed, 101 * seed, 59 * seed}) : Quaternion{};
    const Transform above = wholes[parent];
    const Vec3 step = rotated(inverse(above.rotation), places[joint.name] - above.translation);
    nodes[joint.name] = carriers[joint.name] = avatar.nodes.size();
    wholes.push_back({places[joint.name], axes, above.scale});
    avatar.nodes.push_back({.name = build.prefix + name,
                            .parent = parent,
                            .rest = {step * (1 / above.scale.x), inverse(above.rotation) * axes},
                            .is_joint = true});
  });
  if (build.vrm) avatar.vrm = Vrm{.version = *build.vrm, .bones = nodes};
}

Places Mannequin::posed(const Turns& turns, Vec3 hips) const {
  std::map<std::string, float> values{
      {"bone.hips.position.x", hips.x}, {"bone.hips.position.y", hips.y}, {"bone.hips.position.z", hips.z}};
  for (const Channel& channel : anatomy_of(avatar).channels)
    if (channel.kind == Channel::Kind::rotation) values[channel.name] = channel.name.back() == 'w' ? 1 : 0;
  for (const auto& [bone, by] : turns) {
    const std::string stem = "bone." + bone + ".rotation.";
    values[stem + 'x'] = by.x;
    values[stem + 'y'] = by.y;
    values[stem + 'z'] = by.z;
    values[stem + 'w'] = by.w;
  }
  const AvatarPose pose = pose_with(avatar, values);
  std::vector<Affine> wholes(1);
  for (std::size_t i = 1; i < pose.nodes.size(); ++i)
    wholes.push_back(wholes[*avatar.nodes[i].parent] * Affine::of(pose.nodes[i]));
  Places places;
  for (const auto& [bone, node] : nodes) places[bone] = wholes[node].origin;
  return places;
}

AvatarPose pose_with(const Avatar& avatar, const std::map<std::string, float>& values) {
  Anatomy anatomy = anatomy_of(avatar);
  anatomy.channels.insert(anatomy.channels.end(), anatomy.spare.begin(), anatomy.spare.end());
  std::vector<float> channels;
  for (const Channel& channel : anatomy.channels)
    channels.push_back(values.contains(channel.name) ? values.at(channel.name) : channel.rest);
  AvatarPose pose;
  Poser(avatar, Body(anatomy.channels)).pose(channels, pose);
  return pose;
}

}  // namespace troupe::test
