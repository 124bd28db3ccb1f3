#include <fmt/format.h>
#include <gmock/gmock.h>

#include "avatar/mannequin.hpp"
#include "avatar/skeleton.hpp"
#include "devices/vmc/bones.hpp"
#include "devices/vmc/sending.hpp"
#include "formats/gltf/small_avatar.hpp"
#include "troupe/avatar/anatomy.hpp"

namespace troupe::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Key;
using testing::Not;

Curve held(const std::string& channel, double value) {
  return curve_of(channel, {{0_ms, value}, {100_ms, value}});
}

Curve held_turn(const std::string& bone, Vec3 degrees) {
  const Quaternion turn = from_degrees(degrees);
  const std::vector<double> values{turn.x, turn.y, turn.z, turn.w};
  const std::string stem = "bone." + bone + ".rotation.";
  return {{stem + "x", stem + "y", stem + "z", stem + "w"}, {{0_ms, values}, {100_ms, values}}};
}

Shown shown_by(const std::string& character, std::vector<Track::Content> contents) {
  Sending sending;
  must(sending.play(score_of(std::move(contents)), character));
  return sending.at(50_ms);
}

/// Where Unity puts the last bone of a chain, from the hips. Bones that were not sent are passed over.
Vec3 place_of(const Shown& shown, std::initializer_list<const char*> chain) {
  Vec3 place;
  Quaternion axes;
  for (const char* name : chain) {
    if (!shown.bones.contains(name)) continue;
    place += rotated(axes, shown.bones.at(name).position);
    axes = axes * shown.bones.at(name).rotation;
  }
  return place;
}

Vec3 left_forearm(const Shown& shown) {
  return place_of(shown, {"Hips", "Spine", "Chest", "UpperChest", "LeftShoulder", "LeftUpperArm",
                          "LeftLowerArm", "LeftHand"}) -
         place_of(shown,
                  {"Hips", "Spine", "Chest", "UpperChest", "LeftShoulder", "LeftUpperArm", "LeftLowerArm"});
}

/// In Unity an avatar faces +z, with its left hand towards −x.
void expect_unitys_handedness(const std::string& character) {
  SCOPED_TRACE(character);
  const auto pointing = [&](Vec3 degrees) {
    return normalised(
        left_forearm(shown_by(character, {held_turn("leftShoulder", {}), held_turn("leftUpperArm", degrees),
                                          held_turn("leftLowerArm", {})})));
  };
  EXPECT_LT(pointing({}).x, -0.95F);
  EXPECT_LT(pointing({0, 0, -90}).y, -0.95F) << "lowered";
  EXPECT_GT(pointing({0, -90, 0}).z, 0.95F) << "forwards";
}

TEST(VmcAvatars, APlainVrmStandsInForNobodyAndForTheBuiltInCharacters) {
  for (const std::string character : {"", "vector", "head", "puppet"}) {
    const Shown shown =
        shown_by(character, {held("viseme.oh", 1), held("emote.happy", 0.5), held("blink.left", 1)});
    EXPECT_EQ(shown.blends.at("O"), 1);
    EXPECT_EQ(shown.blends.at("Joy"), 0.5F);
    EXPECT_EQ(shown.blends.at("Blink_L"), 1);
    EXPECT_EQ(shown.blends.at("Blink_R"), 0);
    EXPECT_THAT(shown.blends,
                IsSupersetOf({Key("A"), Key("I"), Key("U"), Key("E"), Key("Sorrow"), Key("Fun")}));
    EXPECT_THAT(shown.bones,
                IsSupersetOf({Key("UpperChest"), Key("LeftThumbProximal"), Key("RightThumbIntermediate")}));
    EXPECT_NEAR(shown.bones.at("Hips").position.y, 0.9, 1e-6);
  }
  expect_unitys_handedness("");
}

TEST(VmcAvatars, ATurnToItsLeftIsNegativeAboutUnitysY) {
  const Quaternion turn = shown_by("", {held_turn("head", {0, 60, 0})}).bones.at("Head").rotation;
  EXPECT_NEAR(turn.y, -0.5, 1e-5);
  EXPECT_NEAR(turn.w, std::sqrt(0.75), 1e-5);
  const float eye = shown_by("", {held("gaze.yaw", 90)}).bones.at("LeftEye").rotation.y;
  EXPECT_LT(eye, 0);
  EXPECT_GT(eye, -0.09F) << "10 degrees at most";
}

TEST(VmcAvatars, OnePersonArrivesTheSameHoweverAToolSavedIt) {
  const Turns a_pose{{"leftUpperArm", from_degrees({0, 0, -45})},
                     {"rightUpperArm", from_degrees({0, 0, 45})}};
  const std::vector<Build> builds{{.vrm = 1},
                                  {.odd_axes = true, .vrm = 1},
                                  {.root = {.rotation = {0, 1, 0, 0}}, .vrm = 0},
                                  {.rest = a_pose, .odd_axes = true}};
  const Turns turns{{"leftUpperArm", from_degrees({10, -30, -50})}, {"spine", from_degrees({20, 15, 5})}};
  const Places expected = expected_places(turns);
  for (const Build& build : builds) {
    SCOPED_TRACE(&build - builds.data());
    const Mannequin person(build);
    const Body body(anatomy_of(person.avatar).channels);
    std::vector<float> channels;
    for (const Channel& channel : body.channels()) channels.push_back(channel.rest);
    for (const auto& [bone, turn] : turns)
      store_rotation(turn, &channels[body.find("bone." + bone + ".rotation.x").value()]);

    devices::vmc::Bones bones(person.avatar, body);
    Shown shown;
    for (const auto& bone : bones.at(channels)) shown.bones[bone.name] = {bone.position, bone.rotation};
    // The nodes above the hips are not sent, since the receiver has them.
    const Vec3 forearm = rotated(build.root.rotation, left_forearm(shown));
    EXPECT_LT(length(forearm * Vec3{-1, 1, 1} - (expected.at("leftHand") - expected.at("leftLowerArm"))),
              1e-3);
  }
}

/// A face with these shapes, saved in a folder of its own.
struct Face {
  explicit Face(std::initializer_list<const char*> shapes) {
    for (int i = 0; const char* name : shapes) {
      file.with(fmt::format("meshes/0/extras/targetNames/{}", i), fmt::format("\"{}\"", name));
      file.with(fmt::format("meshes/0/primitives/0/targets/{}", i++), R"({"POSITION": 2})");
    }
  }

  std::string saved() const {
    write_bytes(folder / "face.glb", file.glb());
    return folder / "face.glb";
  }

  SmallAvatar file;
  TemporaryFolder folder;
};

TEST(VmcAvatars, AGltfSpeaksInVowelsAndSendsItsArkitShapesHoweverTheyAreSpelt) {
  Face face({"blendShape1.JawOpen", "mouthPucker", "mouthSmile_L", "mouthSmile_R", "viseme_aa", "wart"});
  const Shown speaking = shown_by(face.saved(), {held("viseme.aa", 1), held("emote.smile", 1)});
  EXPECT_EQ(speaking.blends.at("A"), 1);
  EXPECT_EQ(speaking.blends.at("jawOpen"), 0) << "or the mouth would open twice over";
  EXPECT_GT(speaking.blends.at("mouthSmileLeft"), 0.3F);
  EXPECT_THAT(speaking.blends, Not(Contains(Key("wart"))));
  EXPECT_THAT(speaking.bones, Not(Contains(Key("Hips"))));
  EXPECT_EQ(shown_by(face.saved(), {held("shape.blendShape1.JawOpen", 0.25)}).blends.at("jawOpen"), 0.25F);
}

TEST(VmcAvatars, AVrmsOwnExpressionsKeepTheirNamesAndAreNotSentAgainAsShapes) {
  Face face({"jawOpen", "mouthPucker"});
  face.file.with("extensions/VRMC_vrm/expressions", R"({
    "preset": {"aa": {"morphTargetBinds": [{"node": 2, "index": 0}]}},
    "custom": {"JawOpen": {"morphTargetBinds": [{"node": 2, "index": 0}]},
               "照れ": {"morphTargetBinds": [{"node": 2, "index": 1}]}}})");
  const Shown shown =
      shown_by(face.saved(), {held("viseme.aa", 1), held("emote.照れ", 1), held("shape.mouthPucker", 0.25)});
  const std::map<std::string, float> expected{{"A", 1}, {"JawOpen", 0}, {"照れ", 1}, {"mouthPucker", 0.25F}};
  EXPECT_EQ(shown.blends, expected);
  EXPECT_EQ(shown_by(face.saved(), {held("shape.jawOpen", 0.5)}).blends.at("JawOpen"), 0.5F);
}

TEST(VmcAvatars, SaysWhichExpressionsCannotBeSent) {
  Face face({"Fcl_MTH_A", "Fcl_ALL_Joy", "viseme_sil", "viseme_aa"});
  face.file.with("extensions/VRMC_vrm/expressions/preset/aa",
                 R"({"morphTargetBinds": [{"node": 2, "index": 0}]})");
  Sending sending;
  must(sending.play(score_of({held("emote.happy", 1)}), face.saved()));
  EXPECT_THAT(text_of(sending.report), HasSubstr("nothing shows of"));
  EXPECT_THAT(text_of(sending.report), HasSubstr("\"happy\""));
  EXPECT_THAT(text_of(sending.report), Not(HasSubstr("\"sil\"")));
}

TEST(VmcCorpus, RealAvatarsMoveTheRightWayAndSpeak) {
  CORPUS_OR_SKIP(folder, "face/data/avatars");
  for (const char* name : {"Godette_vrm_v4.vrm", "cool_loops.vrm", "brunette-t.glb", "AIAN_F_1_Casual.glb"}) {
    expect_unitys_handedness(folder / name);
    const Shown shown = shown_by(folder / name, {held("viseme.aa", 1), held("blink", 1)});
    EXPECT_GT(shown.blends.at("A"), 0.5F) << name;
    EXPECT_EQ(shown.blends.at("Blink"), 1) << name;
    EXPECT_NEAR(shown.bones.at("Hips").position.y, 0.9, 0.5) << name;
  }
}

TEST(VmcCorpus, EachBoneOfAVrmIsWhereItsFileHasIt) {
  CORPUS_OR_SKIP(folder, "face/data/avatars");
  for (const char* name :
       {"Godette_vrm_v4.vrm", "cool_loops.vrm", "VRMC_vrm_expressions_isBinary_Overrides.vrm"}) {
    Report report;
    const Gltf file = must(Gltf::open(read_bytes(folder / name), {}, report));
    const Vrm& vrm = *file.avatar().vrm;
    const Shown shown = shown_by(folder / name, {held("blink", 1)});
    EXPECT_EQ(shown.bones.size(), vrm.bones.size()) << name;
    const Vec3 rest = file.avatar().nodes[vrm.bones.at("leftLowerArm")].rest.translation;
    const Vec3 mirror = vrm.version == 0 ? Vec3{1, 1, -1} : Vec3{-1, 1, 1};
    EXPECT_EQ(shown.bones.at("LeftLowerArm").position, rest * mirror) << name;
  }
}

TEST(VmcCorpus, AModelThatIsNoPersonSendsTheBonesThatItHas) {
  CORPUS_OR_SKIP(folder, "face/data/avatars");
  const Shown fox = shown_by(folder / "khronos/Fox.glb", {held("head.yaw", 30)});
  EXPECT_LT(fox.bones.at("Head").rotation.y, -0.05F);
  EXPECT_THAT(fox.bones, Not(Contains(Key("Hips"))));
  EXPECT_GT(shown_by(folder / "RobotExpressive.glb", {held("emote.angry", 1)}).blends.at("Angry"), 0.5F);
}

}  // namespace
}  // namespace troupe::test
