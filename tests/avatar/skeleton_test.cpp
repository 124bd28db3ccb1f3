#include "avatar/skeleton.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "mannequin.hpp"
#include "troupe/avatar/anatomy.hpp"

namespace troupe::test {
namespace {

const std::string mixamo =
    "Hips Spine Spine1 Spine2 Neck Head #Eye #Shoulder #Arm #ForeArm #Hand #HandIndex1 #HandIndex2 "
    "#HandPinky1 "
    "#UpLeg #Leg #Foot #ToeBase";
const std::string legless =
    "Hips Spine Spine1 Spine2 Neck Head #Eye #Shoulder #Arm #ForeArm #Hand #HandIndex1 #HandIndex2 "
    "#HandPinky1 "
    "- - - -";

const Turns a_pose{
    {"leftUpperArm", from_degrees({0, 0, -45})},  {"rightUpperArm", from_degrees({0, 0, 45})},
    {"leftLowerArm", from_degrees({0, -25, 0})},  {"rightLowerArm", from_degrees({0, 25, 0})},
    {"leftHand", from_degrees({30, 0, 0})},       {"leftIndexProximal", from_degrees({0, 0, -20})},
    {"leftUpperLeg", from_degrees({0, 0, 12})},   {"leftFoot", from_degrees({0, 0, -12})},
    {"rightUpperLeg", from_degrees({0, 0, -12})}, {"rightFoot", from_degrees({0, 0, 12})}};

const Turns dance{{"hips", from_degrees({5, 30, -4})},
                  {"spine", from_degrees({10, -8, 6})},
                  {"upperChest", from_degrees({-6, 12, 0})},
                  {"neck", from_degrees({8, 0, 9})},
                  {"head", from_degrees({-15, 35, 0})},
                  {"leftShoulder", from_degrees({0, -10, 8})},
                  {"leftUpperArm", from_degrees({20, -15, -70})},
                  {"leftLowerArm", from_degrees({0, -80, 0})},
                  {"leftHand", from_degrees({-40, 0, 20})},
                  {"leftIndexProximal", from_degrees({0, 0, -60})},
                  {"rightUpperArm", from_degrees({0, 40, -50})},
                  {"rightUpperLeg", from_degrees({-50, -10, 0})},
                  {"rightLowerLeg", from_degrees({70, 0, 0})},
                  {"rightFoot", from_degrees({20, 0, 0})}};

const Quaternion about_face = from_degrees({0, 180, 0});

void expect_near(const Places& actual, const Places& expected) {
  for (const auto& [bone, place] : actual) EXPECT_LT(length(place - expected.at(bone)), 0.001F) << bone;
}

void expect_dances(const Build& build) {
  const Vec3 step{0.1F, -0.2F, 0.3F};
  expect_near(Mannequin(build).posed(dance, step), expected_places(dance, step));
}

std::map<std::string, std::size_t> bones_of(const Avatar& avatar) {
  const Skeleton skeleton(avatar);
  std::map<std::string, std::size_t> bones;
  for (const Skeleton::Bone& bone : skeleton.bones()) bones.emplace(bone.name, bone.node);
  return bones;
}

TEST(Skeleton, GivesEachToolsBonesTheCommonNames) {
  const std::vector<Build> builds{
      {},
      {mixamo, "Left", "Right"},
      {mixamo, "Left", "Right", "mixamorig:"},
      {mixamo, "Left", "Right", "mixamorig7"},
      {mixamo, "Left", "Right", "Old Sailor_"},
      {"Hip Waist Spine01 Spine02 NeckTwist01 Head #_Eye #_Clavicle #_Upperarm #_Forearm #_Hand #_Index1 "
       "#_Index2 #_Pinky1 #_Thigh #_Calf #_Foot #_ToeBase",
       "L", "R", "CC_Base_"},
      {"Bip_C_Hips Bip_C_Spine Bip_C_Chest Bip_C_UpperChest Bip_C_Neck Bip_C_Head Adj_#_FaceEye "
       "Bip_#_Shoulder "
       "Bip_#_UpperArm Bip_#_LowerArm Bip_#_Hand Bip_#_Index1 Bip_#_Index2 Bip_#_Little1 Bip_#_UpperLeg "
       "Bip_#_LowerLeg Bip_#_Foot Bip_#_ToeBase",
       "L", "R", "J_"},
      {"spine spine.001 spine.002 spine.003 spine.004 spine.006 eye.# shoulder.# upper_arm.# forearm.# "
       "hand.# "
       "f_index.01.# f_index.02.# f_pinky.01.# thigh.# shin.# foot.# toe.#",
       "L", "R", "DEF-"},
      {"pelvis spine_01 spine_02 spine_03 neck_01 head eye_# clavicle_# upperarm_# lowerarm_# hand_# "
       "index_01_# "
       "index_02_# pinky_01_# thigh_# calf_# foot_# ball_#",
       "l", "r"},
      {"root.x spine_01.x spine_02.x spine_03.x neck.x head.x c_eye.# shoulder.# arm_stretch.# "
       "forearm_stretch.# "
       "hand.# index1.# index2.# pinky1.# thigh_stretch.# leg_stretch.# foot.# toes_01.#",
       "l", "r"},
      {"Pelvis Spine Spine1 Spine2 Neck Head #_Eye #_Clavicle #_UpperArm #_Forearm #_Hand #_Finger1 "
       "#_Finger11 "
       "#_Finger4 #_Thigh #_Calf #_Foot #_Toe0",
       "L", "R", "Bip01 "}};
  for (const Build& build : builds) {
    const Mannequin mannequin(build);
    EXPECT_EQ(bones_of(mannequin.avatar), mannequin.nodes) << build.prefix << build.names;
  }
}

TEST(Skeleton, PassesOverMeshesTwistBonesAndHandles) {
  Mannequin mannequin({mixamo, "Left", "Right"});
  auto& nodes = mannequin.avatar.nodes;
  nodes.push_back({.name = "Wolf3D_Head", .parent = 1, .has_mesh = true});
  nodes.push_back({.name = "ik_hand_l", .parent = 1, .is_joint = true});
  nodes.push_back({.name = "HeadTop_End", .parent = mannequin.nodes["head"], .is_joint = true});
  nodes.push_back({.name = "LeftForeArmTwist", .parent = mannequin.nodes["leftLowerArm"], .is_joint = true});
  nodes[mannequin.nodes["leftHand"]].parent = nodes.size() - 1;
  EXPECT_EQ(bones_of(mannequin.avatar), mannequin.nodes);
}

TEST(Skeleton, TakesAVrmsOwnListWhateverItsNodesAreCalled) {
  expect_dances({.names = "a b c d e f g# h# i# j# k# m# n# o# p# q# s# t#", .vrm = 1});
}

TEST(CommonFrame, IgnoresTheAxesOfBones) {
  expect_dances({.odd_axes = true});
  expect_dances({.odd_axes = true, .vrm = 1});
}

TEST(CommonFrame, IgnoresTheRestingPose) {
  expect_dances({.rest = a_pose, .odd_axes = true});
  expect_dances({.rest = a_pose, .vrm = 1});
}

TEST(CommonFrame, IgnoresAnArmaturesUnitsAndAxes) {
  expect_dances({.odd_axes = true, .armature = {{0, 0.5F, 0}, from_degrees({90, 0, 0}), grey(0.01F)}});
}

TEST(CommonFrame, IgnoresWhichWayTheAvatarFacesOrLies) {
  for (const Vec3 angles :
       {Vec3{0, 180, 0}, Vec3{0, 90, 0}, Vec3{0, 40, 0}, Vec3{90, 0, 0}, Vec3{-90, 180, 0}})
    expect_dances({.rest = a_pose, .odd_axes = true, .root = {.rotation = from_degrees(angles)}});
}

TEST(CommonFrame, TurnsAVrm0RoundEvenIfItsVersionIsWrong) {
  for (const int version : {0, 1}) {
    expect_dances({.root = {.rotation = about_face}, .vrm = version});
    expect_dances({.vrm = version});
  }
}

TEST(CommonFrame, ScalesTheHipsStepWithTheAvatar) {
  for (const float size : {0.02F, 100.0F}) expect_dances({.root = {.scale = grey(size)}});
}

TEST(CommonFrame, GivesAMirroredAvatarTheSidesThatItShows) {
  const Mannequin mannequin({.rest = a_pose, .odd_axes = true, .root = {.scale = {-1, 1, 1}}});
  const Places places = mannequin.posed(dance);
  const Places expected = expected_places(dance);
  const Vec3 mirror{-1, 1, 1};
  expect_near({{"leftHand", places.at("rightHand") * mirror}, {"rightToes", places.at("leftToes") * mirror}},
              expected);
}

TEST(CommonFrame, KeepsLimbsPointingTrueWithoutChestNeckOrShoulders) {
  const Places places =
      Mannequin(
          {"Hips Spine - - - Head #Eye - #Arm #ForeArm #Hand - - - #UpLeg #Leg #Foot -", "Left", "Right"})
          .posed(dance);
  const Places expected = expected_places(dance);
  for (const auto& [from, to] : {std::pair{"leftUpperArm", "leftHand"}, std::pair{"head", "leftEye"}})
    EXPECT_LT(length(places.at(to) - places.at(from) - (expected.at(to) - expected.at(from))), 0.001F) << to;
}

TEST(CommonFrame, LeavesAnAvatarExactlyAsSavedWhileItsChannelsRest) {
  const Avatar avatar = Mannequin({.rest = a_pose, .odd_axes = true}).avatar;
  const AvatarPose pose = pose_with(avatar, {});
  for (std::size_t i = 0; i < pose.nodes.size(); ++i) {
    if (!avatar.nodes[i].is_joint) continue;
    EXPECT_EQ(pose.nodes[i], avatar.nodes[i].rest) << avatar.nodes[i].name;
  }
}

TEST(Skeleton, ABustHasItsChestNeckHeadAndEyes) {
  const Mannequin bust({"- - Chest - Neck Head #Eye - - - - - - - - - - -", "Left", "Right"});
  EXPECT_FALSE(Skeleton(bust.avatar).is_humanoid());
  EXPECT_EQ(bones_of(bust.avatar), bust.nodes);
}

TEST(Skeleton, ABodyWithoutLegsStillMovesItsArms) {
  Turns above_the_waist = dance;
  for (const char* bone : {"hips", "spine", "upperChest"}) above_the_waist.erase(bone);
  Turns rest = a_pose;
  rest.erase("leftUpperLeg");  // Its slant would lower the whole mannequin.
  expect_near(Mannequin({legless, "Left", "Right", "", rest, true}).posed(above_the_waist),
              expected_places(above_the_waist));
}

TEST(Skeleton, AQuadrupedHasOnlyANeckHeadAndEyes) {
  const Turns on_all_fours{{"spine", from_degrees({90, 0, 0})}, {"neck", from_degrees({-90, 0, 0})}};
  using testing::Key;
  EXPECT_THAT(bones_of(Mannequin({.rest = on_all_fours}).avatar),
              testing::UnorderedElementsAre(Key("neck"), Key("head"), Key("leftEye"), Key("rightEye")));
}

TEST(Skeleton, FindsTheEyesInASpaceThatFacesForwards) {
  const Vec3 eyes{0, 1.67F, 0.08F};
  EXPECT_LT(
      length(Skeleton(Mannequin({.root = {.rotation = about_face}, .vrm = 0}).avatar).eye_position() - eyes),
      0.001F);

  std::string eyeless = mixamo;
  eyeless.replace(eyeless.find("#Eye"), 4, "-");
  EXPECT_LT(length(Skeleton(Mannequin({eyeless, "Left", "Right"}).avatar).eye_position() - eyes), 0.02F);
}

TEST(Skeleton, GivesFiniteChannelsForACollapsedOrEnormousAvatar) {
  for (const float size : {0.0F, 1e-30F, std::numeric_limits<float>::max()}) {
    for (const std::optional<int> vrm : {std::optional<int>(), std::optional(1)}) {
      const Avatar avatar = Mannequin({.rest = a_pose, .root = {.scale = grey(size)}, .vrm = vrm}).avatar;
      for (const Channel& channel : anatomy_of(avatar).channels)
        EXPECT_TRUE(std::isfinite(channel.rest)) << channel.name << " at size " << size;
      EXPECT_TRUE(is_finite(Skeleton(avatar).eye_position()));
    }
  }
}

}  // namespace
}  // namespace troupe::test
