#include <gmock/gmock.h>

#include "mannequin.hpp"
#include "troupe/avatar/anatomy.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;

Avatar portrait() {
  return {.nodes = {{.name = "Face", .shapes = {{"smile"}, {"jawOpen"}}, .has_mesh = true},
                    {.name = "Teeth", .shapes = {{"jawOpen", 0.25F}}, .has_mesh = true},
                    {.name = "Hat", .parent = 0, .rest = {.translation = {0, 2, 0}}}},
          .materials = {{"Skin", {.texture = 0}}, {"Blush", {.colour = {1, 0, 0, 1}}}},
          .textures = {"plain", "freckled"}};
}

std::vector<std::string> names_of(const std::vector<Channel>& channels) {
  std::vector<std::string> names;
  names.reserve(channels.size());
  for (const Channel& channel : channels) names.push_back(channel.name);
  return names;
}

TEST(Anatomy, HasOneChannelForEachShapesNameAndKeepsTheRestSpare) {
  const Anatomy anatomy = anatomy_of(portrait());
  EXPECT_THAT(names_of(anatomy.channels), ElementsAre("shape.smile", "shape.jawOpen"));
  EXPECT_THAT(names_of(anatomy.spare),
              testing::IsSupersetOf({"shape.jawOpen@Teeth", "node.Hat.rotation.w", "material.Skin.colour.a",
                                     "material.Skin", "texture.Skin"}));
}

TEST(Anatomy, LetsAShapeReachWhatAVrmsExpressionsAddUpTo) {
  Avatar avatar = portrait();
  avatar.vrm = Vrm{
      .expressions = {{.name = "happy", .shapes = {{0, 0, 1}}}, {.name = "ee", .shapes = {{0, 0, 0.5F}}}}};
  EXPECT_EQ(anatomy_of(avatar).channels[0].max, 1.5F);
}

TEST(Anatomy, OfNothingIsEmpty) {
  EXPECT_TRUE(anatomy_of({}).channels.empty());
  EXPECT_TRUE(pose_with({}, {}).nodes.empty());
}

TEST(Poser, DrivesAShapeOnEveryMeshThatHasIt) {
  const AvatarPose pose = pose_with(portrait(), {{"shape.jawOpen", 0.5F}});
  EXPECT_THAT(pose.shapes[0], ElementsAre(0, 0.5F));
  EXPECT_THAT(pose.shapes[1], ElementsAre(0.75F));
}

TEST(Poser, DrivesAShapeOnOneMesh) {
  const AvatarPose pose = pose_with(portrait(), {{"shape.jawOpen@Face", 1}});
  EXPECT_THAT(pose.shapes[0], ElementsAre(0, 1));
  EXPECT_THAT(pose.shapes[1], ElementsAre(0.25F));
}

TEST(Poser, MovesNodesInTheFilesOwnTerms) {
  const AvatarPose pose = pose_with(portrait(), {{"node.Hat.position.x", 3},
                                                 {"node.Hat.rotation.y", 1},
                                                 {"node.Hat.rotation.w", 0},
                                                 {"node.Hat.scale.z", 4}});
  EXPECT_EQ(pose.nodes[2], (Transform{{3, 2, 0}, {0, 1, 0, 0}, {1, 1, 4}}));
}

TEST(Poser, ChangesAMaterialsValues) {
  const AvatarPose pose = pose_with(portrait(), {{"material.Blush.colour.a", 0.5F},
                                                 {"material.Blush.emission.g", 2},
                                                 {"material.Blush.uv_offset.x", 0.25F},
                                                 {"material.Blush.uv_scale.y", 3}});
  EXPECT_EQ(pose.finishes[0], portrait().materials[0].finish);
  EXPECT_EQ(pose.finishes[1], (Finish{{1, 0, 0, 0.5F}, {0, 2, 0}, {0.25F, 0}, {1, 3}}));
}

TEST(Poser, SwapsMaterialsAndTextures) {
  const AvatarPose pose =
      pose_with(portrait(), {{"material.Skin", 1}, {"texture.Skin", -1}, {"texture.Blush", 1}});
  EXPECT_THAT(pose.materials, ElementsAre(1, 1));
  EXPECT_EQ(pose.finishes[0].texture, std::nullopt);
  EXPECT_EQ(pose.finishes[1].texture, 1U);
}

TEST(Poser, KeepsAMaterialWhoseChoiceIsOutOfRange) {
  EXPECT_THAT(pose_with(portrait(), {{"material.Skin", 1e20F}, {"material.Blush", NAN}}).materials,
              ElementsAre(0, 1));
}

TEST(Poser, LeavesAtRestWhatTheBodyOrTheFrameLacks) {
  AvatarPose pose = pose_with(portrait(), {{"node.Hat.position.y", 9}, {"shape.jawOpen", 1}});
  Poser(portrait(), Body({{"shape.smile"}, {"shape.jawOpen"}})).pose(std::vector{1.0F}, pose);
  EXPECT_THAT(pose.shapes, ElementsAre(ElementsAre(1, 0), ElementsAre(0.25F), ElementsAre()));
  EXPECT_EQ(pose.nodes[2], portrait().nodes[2].rest);
}

}  // namespace
}  // namespace troupe::test
