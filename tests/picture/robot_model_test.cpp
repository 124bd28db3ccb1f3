#include "picture/robot_model.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "picture/renderer.hpp"
#include "pictures.hpp"

namespace troupe::picture {
namespace {

Model posed(const robot::Pose& pose, const Image& screen = {}) {
  static const Model at_rest = robot_model();
  Model model = at_rest;
  pose_robot(model, pose, screen);
  return model;
}

Vec3 place_of(const Model& model, std::string_view node, Vec3 point = {}) {
  return model.locate(model.find(node).value(), point);
}

auto is_near(Vec3 place) {
  using testing::Field;
  using testing::FloatNear;
  return testing::AllOf(Field("x", &Vec3::x, FloatNear(place.x, 0.01F)),
                        Field("y", &Vec3::y, FloatNear(place.y, 0.01F)),
                        Field("z", &Vec3::z, FloatNear(place.z, 0.01F)));
}

TEST(RobotModel, HoldsTheForkLevelAtTheHeightOfTheLift) {
  for (const float height : {32.0F, 45.0F, 70.0F, 92.0F}) {
    const Model model = posed({.lift_mm = height});
    const float reach = 25 - 41 + std::sqrt(66 * 66 - (height - 45) * (height - 45));
    EXPECT_THAT(place_of(model, "fork"), is_near({reach, 0, height}));
    EXPECT_THAT(place_of(model, "fork", {10, 0, 0}), is_near({reach + 10, 0, height}));
  }
}

TEST(RobotModel, KeepsTheLowerArmsPinnedToOnePointOfTheFork) {
  const Model low = posed({.lift_mm = 32});
  const Vec3 wrist = place_of(low, "fork");
  const Vec3 pin = place_of(low, "lower_arms", {66, 0, 0});
  const Model high = posed({.lift_mm = 92});
  EXPECT_THAT(place_of(high, "lower_arms", {66, 0, 0}),
              is_near(place_of(high, "fork", {pin.x - wrist.x, 0, pin.z - wrist.z})));
}

TEST(RobotModel, TiltsTheHeadUpAboutTheNeck) {
  const Model model = posed({.head_deg = 30});
  EXPECT_THAT(place_of(model, "head"), is_near({25 - 13, 0, 49}));
  EXPECT_THAT(place_of(model, "head", {10, 0, 0}), is_near({25 - 13 + 8.66F, 0, 54}));
}

TEST(RobotModel, TurnsCounterClockwiseAboutThePointBetweenItsWheels) {
  const Model model = posed({.floor = {.x_mm = 100, .y_mm = 200, .heading_deg = 90 - 720}});
  EXPECT_THAT(place_of(model, "left_front_wheel"), is_near({100 - 23, 200 + 25, 14.5F}));
  EXPECT_THAT(place_of(model, "right_rear_wheel"), is_near({100 + 23, 200 - 25, 14.5F}));
}

TEST(RobotModel, RollsEachSideByItsOwnDistance) {
  constexpr double quarter_turn_mm = 29 * std::numbers::pi / 4;
  const Model model =
      posed({.floor = {.left_tread_mm = quarter_turn_mm, .right_tread_mm = -quarter_turn_mm}});
  EXPECT_THAT(place_of(model, "left_front_wheel", {0, 0, 10}), is_near({25 + 10, 23, 14.5F}));
  EXPECT_THAT(place_of(model, "right_front_wheel", {0, 0, 10}), is_near({25 - 10, -23, 14.5F}));
}

TEST(RobotModel, LeavesALugOnTheFloorWhereItWasAsItDrivesOver) {
  constexpr Vec3 tip{0, 0, 14.5F};
  const Vec3 before = place_of(posed({}), "left_lug_15", tip);
  ASSERT_NEAR(before.z, 0, 0.01);
  const Model driven = posed({.floor = {.x_mm = 12, .left_tread_mm = 12, .right_tread_mm = 12}});
  EXPECT_THAT(place_of(driven, "left_lug_15", tip), is_near(before));
}

TEST(RobotModel, StopsAtTheEndsOfItsRangesAndIgnoresWhatIsNotFinite) {
  const auto same_nodes = [](const Model& a, const Model& b) {
    return std::equal(a.nodes.begin(), a.nodes.end(), b.nodes.begin(),
                      [](const Node& one, const Node& other) { return one.transform == other.transform; });
  };
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(same_nodes(posed({.head_deg = 90, .lift_mm = 500}), posed({.head_deg = 45, .lift_mm = 92})));
  EXPECT_TRUE(same_nodes(posed({.head_deg = -90, .lift_mm = 0}), posed({.head_deg = -22, .lift_mm = 32})));
  EXPECT_TRUE(same_nodes(posed({nan, nan, {nan, nan, nan, nan, nan}}), posed({})));
}

TEST(RobotModel, IsMadeOfWholeMeshesWithUnitNormals) {
  for (const Mesh& mesh : posed({}).meshes) {
    ASSERT_EQ(mesh.normals.size(), mesh.positions.size());
    EXPECT_EQ(mesh.indices.size() % 3, 0);
    EXPECT_LT(*std::max_element(mesh.indices.begin(), mesh.indices.end()), mesh.positions.size());
    EXPECT_TRUE(std::all_of(mesh.normals.begin(), mesh.normals.end(), [](Vec3 normal) {
      return std::abs(std::hypot(normal.x, normal.y, normal.z) - 1) < 1e-4;
    }));
  }
}

// The pixels that one node's own parts cover, seen from far to the robot's right.
Image profile_of(Model model, std::string_view name) {
  for (Node& node : model.nodes) {
    if (node.name != name) node.parts.clear();
  }
  Image image = Image::filled(96, 96, {0, 0, 0, 0});
  Renderer().draw(
      model, {.position = {15, -5000, 55}, .target = {15, 0, 55}, .up = {0, 0, 1}, .field_of_view_deg = 1.1F},
      {}, image);
  return image;
}

bool overlap(const Image& a, const Image& b) {
  return !std::equal(a.pixels.begin(), a.pixels.end(), b.pixels.begin(),
                     [](Rgba p, Rgba q) { return p.a + q.a <= 255; });
}

TEST(RobotModel, SwingsTheForkClearOfTheHeadAndBody) {
  std::vector<Image> obstacles{profile_of(posed({}), "body"), profile_of(posed({}), "right_tread")};
  for (const float head : {-22.0F, 0.0F, 22.0F, 45.0F})
    obstacles.push_back(profile_of(posed({.head_deg = head}), "head"));
  ASSERT_TRUE(overlap(obstacles[2], obstacles[3]));
  for (const float lift : {32.0F, 44.0F, 56.0F, 68.0F, 80.0F, 92.0F}) {
    const Image fork = profile_of(posed({.lift_mm = lift}), "fork");
    for (const Image& obstacle : obstacles) EXPECT_FALSE(overlap(fork, obstacle)) << lift;
  }
}

}  // namespace
}  // namespace troupe::picture
