#include <gmock/gmock.h>

#include "formats/gltf/small_avatar.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

Vrm vrm_of(SmallAvatar& file, const std::string& extension, std::string_view json) {
  return file.with("extensions/" + extension, json).avatar().vrm.value();
}

std::vector<std::string> names_in(const Vrm& vrm) {
  std::vector<std::string> names;
  names.reserve(vrm.expressions.size());
  for (const VrmExpression& expression : vrm.expressions) names.push_back(expression.name);
  return names;
}

TEST(VrmReading, Version1HasBindsOverridesAndLookAt) {
  SmallAvatar file;
  const Vrm vrm = vrm_of(file, "VRMC_vrm", R"({
    "humanoid": {"humanBones": {"head": {"node": 1}}},
    "expressions": {
      "preset": {"happy": {"isBinary": true, "overrideBlink": "block", "overrideMouth": "blend",
                           "morphTargetBinds": [{"node": 2, "index": 0, "weight": 0.75}]}},
      "custom": {"blush": {"materialColorBinds": [{"material": 0, "type": "color", "targetValue": [1, 0, 0, 1]}],
                           "textureTransformBinds": [{"material": 0, "offset": [0.5, 0]}]}}},
    "lookAt": {"type": "expression", "rangeMapHorizontalOuter": {"inputMaxValue": 0, "outputScale": 0.5}}})");
  EXPECT_EQ(vrm.version, 1);
  EXPECT_THAT(vrm.bones, ElementsAre(Pair("head", 1)));
  ASSERT_THAT(names_in(vrm), ElementsAre("happy", "blush"));
  const VrmExpression& happy = vrm.expressions[0];
  EXPECT_TRUE(happy.binary);
  EXPECT_EQ(happy.override_blink, Mixture::Override::block);
  EXPECT_EQ(happy.override_mouth, Mixture::Override::blend);
  EXPECT_EQ(happy.override_look, Mixture::Override::none);
  EXPECT_EQ(happy.shapes.at(0).weight, 0.75F);
  EXPECT_THAT(vrm.expressions[1].colours.at(0).target, ElementsAre(1, 0, 0, 1));
  EXPECT_EQ(vrm.expressions[1].uvs.at(0).offset, (Vec2{0.5F, 0}));
  const VrmLookAt look_at = vrm.look_at.value();
  EXPECT_FALSE(look_at.by_bones);
  EXPECT_GT(look_at.outer.input_deg, 0);
  EXPECT_EQ(look_at.outer.output, 0.5F);
}

TEST(VrmReading, Version0IsPutInVersion1sTerms) {
  SmallAvatar file;
  file.with("nodes/3", R"({"name": "twin", "mesh": 0})");
  const Vrm vrm = vrm_of(file, "VRM", R"({
    "humanoid": {"humanBones": [{"bone": "leftThumbProximal", "node": 0}, {"bone": "leftThumbIntermediate", "node": 1}]},
    "blendShapeMaster": {"blendShapeGroups": [
      {"name": "Joy", "presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 50}]},
      {"name": "Wink", "presetName": "blink_l"},
      {"name": "Surprised", "presetName": "unknown"},
      {"name": "happy", "presetName": "unknown"}]},
    "firstPerson": {"firstPersonBoneOffset": {"x": 0, "y": 0.1, "z": 0.2}, "lookAtTypeName": "Bone",
                    "lookAtVerticalUp": {"xRange": 60, "yRange": 8}}})");
  EXPECT_EQ(vrm.version, 0);
  EXPECT_THAT(vrm.bones, ElementsAre(Pair("leftThumbMetacarpal", 0), Pair("leftThumbProximal", 1)));
  ASSERT_THAT(names_in(vrm), ElementsAre("happy", "blinkLeft", "surprised", "happy_2"));
  const auto& binds = vrm.expressions[0].shapes;
  ASSERT_EQ(binds.size(), 2) << "a bind names a mesh, and so each node that has it";
  EXPECT_EQ(binds[1].node, 3);
  EXPECT_EQ(binds[1].weight, 0.5F);
  const VrmLookAt look_at = vrm.look_at.value();
  EXPECT_EQ(look_at.offset_from_head, (Vec3{0, 0.1F, -0.2F}));
  EXPECT_EQ(look_at.up.input_deg, 60);
  EXPECT_EQ(look_at.up.output, 8);
}

TEST(VrmReading, ABindToWhatIsGoneIsLeftOutWithAWarning) {
  SmallAvatar file;
  const Vrm vrm = vrm_of(file, "VRMC_vrm", R"({"expressions": {"preset": {"sad": {
    "morphTargetBinds": [{"node": 2, "index": 5, "weight": 1}, {"node": 2, "index": 0, "weight": 1}],
    "materialColorBinds": [{"material": 0, "type": "rimColor", "targetValue": [1, 0, 0, 1]}]}}}})");
  EXPECT_EQ(vrm.expressions.at(0).shapes.size(), 1);
  EXPECT_THAT(text_of(file.report),
              HasSubstr(R"(VRM expression "sad", bind 0: warning: node "face" has no morph target 5)"));
  EXPECT_THAT(text_of(file.report), HasSubstr("rimColor"));
}

}  // namespace
}  // namespace troupe::test
