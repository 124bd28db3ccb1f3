#include "picture/portrait.hpp"

#include <gmock/gmock.h>

#include "base/rotation.hpp"
#include "picture/pictures.hpp"
#include "support/support.hpp"

namespace troupe::test {
namespace {

using namespace picture;

/// A red square whose top edge follows a joint, and is lowered by a shape. Its second material is green.
class Portraits : public testing::Test {
 protected:
  Portraits() {
    avatar.nodes = {{.name = "flag", .shapes = {{"furl"}}, .has_mesh = true},
                    {.name = "pole", .is_joint = true}};
    avatar.materials = {{"red", {.colour = {1, 0, 0, 1}}}, {"green", {.colour = {0, 1, 0, 1}}}};
    figure->pieces = {
        {.mesh = {.positions = {{-1, 0, 0}, {1, 0, 0}, {1, 2, 0}, {-1, 2, 0}}, .indices = {0, 1, 2, 0, 2, 3}},
         .material = 0,
         .shapes = {{{2, {0, -1, 0}}, {3, {0, -1, 0}}}},
         .influences = {{2, 0}, {3, 0}}}};
    figure->skins = {{{1}}};
    figure->instances = {{0, 0, 0}};
    figure->materials.assign(2, {.material = {.unlit = true}});
    pose = {.nodes = {{}, {}},
            .shapes = {{0}, {}},
            .finishes = {avatar.materials[0].finish, avatar.materials[1].finish},
            .materials = {0, 1}};
  }

  [[nodiscard]] Portrait portrait() const {
    return must(Portrait::create(figure, avatar, {100, 100, Framing::body}));
  }

  /// Of the pixels that are red at rest.
  [[nodiscard]] double share_of(Rgba colour) const {
    Portrait camera = portrait();
    const int at_rest = count(camera.draw({}), red);
    return static_cast<double>(count(camera.draw(pose), colour)) / at_rest;
  }

  Avatar avatar;
  std::shared_ptr<Figure> figure = std::make_shared<Figure>();
  AvatarPose pose;
};

TEST_F(Portraits, ShowTheWholeFigureAtAnySizeAndPlace) {
  for (const float size : {0.01F, 1.0F, 300.0F}) {
    for (AvatarNode& node : avatar.nodes)
      node.rest = {.translation = {5 * size, 0, 0}, .scale = {size, size, size}};
    const Image image = portrait().draw({});
    EXPECT_GT(count(image, red), 4000) << size;
    for (const auto& [x, y] : {std::pair{0, 50}, {99, 50}, {50, 0}, {50, 99}})
      EXPECT_NE(image.at(x, y), red) << size;
  }
}

TEST_F(Portraits, MorphInProportionToTheWeight) {
  pose.shapes[0][0] = 0.5F;
  EXPECT_NEAR(share_of(red), 0.75, 0.03);
}

TEST_F(Portraits, MorphFirstAndThenFollowTheSkin) {
  pose.nodes[1].scale = {1, 0.5F, 1};
  EXPECT_NEAR(share_of(red), 0.5, 0.03);
  pose.shapes[0][0] = 1;
  EXPECT_NEAR(share_of(red), 0.25, 0.03);
}

TEST_F(Portraits, ShowAPosesColourAndMaterial) {
  pose.finishes[0].colour = {0, 0, 1, 1};
  EXPECT_EQ(share_of(blue), 1);
  pose.materials[0] = 1;
  EXPECT_EQ(share_of(green), 1);
}

TEST_F(Portraits, SeeAnOldVrmFromItsFront) {
  avatar.vrm = Vrm{.version = 0};
  EXPECT_EQ(count(portrait().draw({}), red), 0);
  for (AvatarNode& node : avatar.nodes) node.rest.rotation = from_degrees({0, 180, 0});
  EXPECT_GT(count(portrait().draw({}), red), 4000);
}

TEST_F(Portraits, DependOnThePoseAlone) {
  Portrait used = portrait();
  pose.shapes[0][0] = 1;
  pose.nodes[1].translation = {3, 0, 0};
  used.draw(pose);
  EXPECT_EQ(used.draw({}).pixels, portrait().draw({}).pixels);
}

TEST_F(Portraits, RefuseASizePastTheLimit) {
  EXPECT_THAT(error_of(Portrait::create(figure, avatar, {9000, 10})), testing::HasSubstr("8192"));
}

}  // namespace
}  // namespace troupe::test
