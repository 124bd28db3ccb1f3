#include "troupe/cast/rig.hpp"

#include <sstream>

#include "formats/gltf/generic_avatar.hpp"
#include "support/sheets.hpp"
#include "troupe/avatar/anatomy.hpp"
#include "troupe/avatar/poser.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/character/character_file.hpp"

namespace troupe::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Gt;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Key;
using testing::Not;
using testing::Pair;
using Weights = std::map<std::string, float>;

/// A node for each list of shapes, which are split by spaces. "#" stands for Left and for Right.
Avatar face_with(const std::vector<std::string>& lists, Avatar avatar = {}) {
  for (const std::string& list : lists) {
    AvatarNode node{.name = fmt::format("mesh{}", avatar.nodes.size()), .has_mesh = true};
    std::istringstream words(list);
    for (std::string word; words >> word;) {
      if (!word.ends_with('#')) {
        node.shapes.push_back({word});
        continue;
      }
      word.pop_back();
      node.shapes.insert(node.shapes.end(), {{word + "Left"}, {word + "Right"}});
    }
    avatar.nodes.push_back(std::move(node));
  }
  return avatar;
}

Avatar body_with(const std::vector<std::string>& lists) {
  Avatar avatar = generic_vrm_avatar();
  avatar.vrm.value().expressions.clear();
  avatar.vrm.value().look_at.reset();
  std::erase_if(avatar.nodes, [](const AvatarNode& node) { return !node.is_joint; });
  return face_with(lists, avatar);
}

const std::string arkit =
    "eyeBlink# eyeLookDown# eyeLookIn# eyeLookOut# eyeLookUp# eyeSquint# eyeWide# browDown# browOuterUp# "
    "cheekSquint# noseSneer# mouthSmile# mouthFrown# mouthDimple# mouthStretch# mouthPress# mouthLowerDown# "
    "mouthUpperUp# jawForward jaw# jawOpen mouthClose mouthFunnel mouthPucker mouth# mouthRollLower "
    "mouthRollUpper mouthShrugLower mouthShrugUpper browInnerUp cheekPuff tongueOut";

/// The shapes that are not at 0, as "NODE SHAPE", once these controls have been fully on for a while.
Weights shown(const Avatar& avatar, const std::map<std::string, double>& controls) {
  Performing performing = obedient(rig(avatar).sheet, anatomy_of(avatar));
  Score score{.timelines = {{.name = "hold"}}};
  for (const auto& [name, value] : controls)
    score.timelines[0].tracks.push_back({name, Curve{{name}, {{0_ms, {value}}, {2000_ms, {value}}}}});
  performing.play(score);
  performing.to(1000_ms);
  AvatarPose pose;
  Poser(avatar, performing.actor.body()).pose(performing.frame.channels(), pose);
  Weights weights;
  for (std::size_t node = 0; node < avatar.nodes.size(); ++node) {
    for (std::size_t i = 0; i < pose.shapes[node].size(); ++i) {
      const std::string name = avatar.nodes[node].name + " " + avatar.nodes[node].shapes[i].name;
      if (pose.shapes[node][i] != 0) weights[name] = pose.shapes[node][i];
    }
  }
  return weights;
}

Weights shown(const Avatar& avatar, const char* control) {
  return shown(avatar, std::map<std::string, double>{{control, 1}});
}

std::map<std::string, std::string> gaps_of(const Avatar& avatar) {
  std::map<std::string, std::string> gaps;
  for (const Rigging::Gap& gap : rig(avatar).missing) gaps[gap.what] = gap.instead;
  return gaps;
}

TEST(Rig, KnowsEachFamilyOfNames) {
  struct Family {
    std::string preset;
    std::string open;
    std::string lid;
    std::string others;
  };
  for (const auto& [preset, open, lid, others] : std::vector<Family>{
           {"Oculus", "viseme_aa", "eyesClosed", "viseme_PP viseme_O"},
           {"Oculus", "blendShape11.vrc_v_aa", "blendShape11.vrc_blink_left", "blendShape11.vrc_v_pp"},
           {"Oculus", "vrc.v_AA", "Blink", "vrc.v_PP"},
           {"ARKit", "JawOpen", "EyeBlink_L", "MouthFunnel"},
           {"VRoid", "Face.M_F00_000_00_Fcl_MTH_A", "Face.M_F00_000_00_Fcl_EYE_Close", "Fcl_MTH_O"},
           {"Character Creator", "V_Open", "Eye_Blink_L", "V_Explosive V_Tight_O"},
           {"Autodesk", "h_expressions.AE_AA_h", "h_expressions.LeyeClose_h", "h_expressions.MPB_Up_h"},
           {"Daz", "head__eCTRLvAA", "head__eCTRLEyesClosedL", "head__eCTRLvIY"},
           {"MMD", "あ", "まばたき", "い う"},
           {"generic", "Mouth_Open.001", "blink", "smile"},
       }) {
    const Avatar avatar = face_with({fmt::format("{} {} {}", others, open, lid)});
    EXPECT_THAT(rig(avatar).presets, Contains(preset)) << open;
    EXPECT_THAT(shown(avatar, "viseme.aa"), ElementsAre(Pair("mesh0 " + open, Gt(0.5F))));
    EXPECT_THAT(shown(avatar, "blink"), ElementsAre(Pair("mesh0 " + lid, 1)));
  }
}

TEST(Rig, DrivesAShapeOnEveryMeshThatHasIt) {
  EXPECT_THAT(shown(face_with({"viseme_aa viseme_PP", "viseme_aa"}), "viseme.aa"),
              ElementsAre(Pair("mesh0 viseme_aa", 1), Pair("mesh1 viseme_aa", 1)));
  EXPECT_THAT(shown(face_with({"h_expressions.AE_AA_h", "h_teeth.t_AE_AA_h"}), "viseme.aa"),
              ElementsAre(Pair("mesh0 h_expressions.AE_AA_h", 1), Pair("mesh1 h_teeth.t_AE_AA_h", 1)));
}

TEST(Rig, DoesNotTakeAPartOfANameForTheWhole) {
  const Avatar avatar = face_with({"Hair_A ShirtOpen TailAngry"});
  EXPECT_THAT(rig(avatar).sheet.expressions, IsEmpty());
}

TEST(Rig, ComposesFifteenDistinctVisemesFromArkitsShapes) {
  const Avatar avatar = face_with({arkit});
  std::set<Weights> poses;
  for (const std::string_view name : viseme_names) {
    poses.insert(shown(avatar, fmt::format("viseme.{}", name).c_str()));
    EXPECT_THAT(gaps_of(avatar), Not(Contains(Key(fmt::format("viseme {}", name)))));
  }
  EXPECT_EQ(poses.size(), viseme_names.size());
}

TEST(Rig, ShutsTheLipsEvenInSurprise) {
  const Avatar avatar = face_with({arkit});
  EXPECT_THAT(shown(avatar, "emote.surprised"), Contains(Key("mesh0 jawOpen")));
  EXPECT_THAT(shown(avatar, {{"emote.surprised", 1}, {"viseme.PP", 1}}), Not(Contains(Key("mesh0 jawOpen"))));
}

TEST(Rig, ShutsTheLipsOverAnEmoteThatBorrowsAVowel) {
  const Avatar avatar = face_with({"viseme_PP viseme_aa viseme_O"});
  EXPECT_THAT(shown(avatar, "emote.surprised"), Contains(Key("mesh0 viseme_O")));
  EXPECT_THAT(shown(avatar, {{"emote.surprised", 1}, {"viseme.PP", 1}}), ElementsAre(Key("mesh0 viseme_PP")));
}

TEST(Rig, LooksByBonesIfThereAreAnyAndElseByShapes) {
  EXPECT_EQ(rig(body_with({arkit})).gaze, Rigging::Gaze::bone);
  EXPECT_EQ(rig(face_with({"jawOpen"})).gaze, Rigging::Gaze::none);
  const Avatar avatar = face_with({arkit});
  EXPECT_EQ(rig(avatar).gaze, Rigging::Gaze::morph);
  EXPECT_THAT(
      shown(avatar, std::map<std::string, double>{{"gaze.yaw", 15}}),
      ElementsAre(Pair("mesh0 eyeLookInRight", about(0.5F)), Pair("mesh0 eyeLookOutLeft", about(0.5F))));
}

TEST(Rig, SaysWhatIsMissingAndWhatStandsIn) {
  const auto gaps = gaps_of(face_with({"A I U E O"}));
  EXPECT_THAT(gaps, Contains(Pair("viseme SS", "shape.I 0.55")));
  EXPECT_THAT(gaps, Contains(Pair("viseme PP", "the mouth at rest")));
  EXPECT_THAT(gaps, IsSupersetOf({Pair("blink", ""), Pair("gaze", ""), Pair("idle", "")}));
  EXPECT_THAT(gaps, Not(Contains(Key("viseme aa"))));
  EXPECT_THAT(gaps_of(body_with({})), Contains(Pair("emote sad", HasSubstr("the head bone"))));
}

TEST(Rig, PrefersAVrmsOwnExpressionsUnlessTheyBindNothing) {
  Avatar avatar = body_with({"viseme_aa viseme_O gape glare"});
  const std::size_t face = avatar.nodes.size() - 1;
  const std::string node = avatar.nodes[face].name;
  avatar.vrm.value().expressions = {{.name = "aa", .preset = true, .shapes = {{face, 2, 0.5F}}},
                                    {.name = "oh", .preset = true},
                                    {.name = "stare", .shapes = {{face, 3}}}};
  EXPECT_THAT(shown(avatar, "viseme.aa"), ElementsAre(Pair(node + " gape", 0.5F)));
  EXPECT_THAT(shown(avatar, "viseme.oh"), ElementsAre(Pair(node + " viseme_O", 1)));
  EXPECT_THAT(shown(avatar, "emote.stare"), ElementsAre(Pair(node + " glare", 1)));
}

TEST(Rig, MakesASheetThatSavesAndBakesWhateverTheAvatar) {
  for (const Avatar& avatar : {Avatar{}, face_with({arkit}), body_with({}), generic_vrm_avatar()}) {
    const Sheet sheet = rig(avatar).sheet;
    Report report;
    EXPECT_TRUE(must(read_sheet(write_sheet(sheet), report)) == sheet);
    EXPECT_EQ(error_of(stock::bake(sheet, avatar)), "no error");
    EXPECT_EQ(text_of(report), "");
  }
}

TEST(Rig, LowersAHumanoidsArmsFromTheFirstFrameAndSpreadsThemForBroadHips) {
  const auto lowered = [](const Avatar& avatar) {
    return -Performing(Performer(must(stock::bake(rig(avatar).sheet, avatar))))
                .at(0_ms, "bone.leftUpperArm.rotation.z");
  };
  Avatar avatar = body_with({});
  const float usual = lowered(avatar);
  EXPECT_GT(usual, 0.5F);  // The sine of half of 60°.
  for (const char* leg : {"leftUpperLeg", "rightUpperLeg"})
    avatar.nodes[avatar.vrm.value().bones.at(leg)].rest.translation.x *= 3;
  EXPECT_LT(lowered(avatar), usual - 0.05F);
}

}  // namespace
}  // namespace troupe::test
