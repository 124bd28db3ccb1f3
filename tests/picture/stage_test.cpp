#include "troupe/picture/stage.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "pictures.hpp"
#include "support/support.hpp"

namespace troupe::picture {
namespace {

using namespace test;

Stage small_stage() {
  return must(Stage::create({160, 100}));
}

// The pixels that pass a test: how many, and their mean place.
struct Patch {
  int count = 0;
  double x = 0;
  double y = 0;
};

Patch patch_of(const Image& image, bool (*passes)(Rgba)) {
  Patch patch;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (passes(image.at(x, y))) patch = {patch.count + 1, patch.x + x, patch.y + y};
    }
  }
  return {patch.count, patch.x / std::max(patch.count, 1), patch.y / std::max(patch.count, 1)};
}

bool is_red(Rgba pixel) {
  return pixel.r > std::max(pixel.g, pixel.b) + 110;
}
bool is_green(Rgba pixel) {
  return pixel.g > std::max(pixel.r, pixel.b) + 80;
}
bool is_blue(Rgba pixel) {
  return pixel.b > std::max(pixel.r, pixel.g) + 80;
}
bool is_dark(Rgba pixel) {
  return pixel.r < 110;
}

bool touches_the_border(const Image& image) {
  for (int y = 0; y < image.height; ++y) {
    const int step = y == 0 || y == image.height - 1 ? 1 : image.width - 1;
    for (int x = 0; x < image.width; x += step) {
      if (is_dark(image.at(x, y))) return true;
    }
  }
  return false;
}

TEST(Stage, RefusesASizeOutOfRangeAndNamesTheLimit) {
  for (const StageOptions size : {StageOptions{0, 10}, StageOptions{10, -1}, StageOptions{8193, 10}}) {
    EXPECT_THAT(error_of(Stage::create(size)), testing::HasSubstr("from 1 to 8192"));
  }
}

TEST(Stage, DrawsAnOpaquePictureOfAnyShape) {
  for (const StageOptions size :
       {StageOptions{1, 1}, StageOptions{8192, 1}, StageOptions{1, 8192}, StageOptions{37, 91}}) {
    const Image image = must(Stage::create(size)).draw({.lights = {{{1, 1, 1}}}}, quarters(184, 96));
    EXPECT_EQ(image.width, size.width);
    EXPECT_EQ(image.height, size.height);
    EXPECT_EQ(patch_of(image, [](Rgba pixel) { return pixel.a == 255; }).count, size.width * size.height);
  }
}

TEST(Stage, ShowsTheScreenTheRightWayRound) {
  const Image image = small_stage().draw({}, quarters(184, 96));
  const Patch top_left = patch_of(image, is_red);
  const Patch top_right = patch_of(image, is_green);
  const Patch bottom_left = patch_of(image, is_blue);
  ASSERT_GT(std::min({top_left.count, top_right.count, bottom_left.count}), 30);
  EXPECT_LT(top_left.x + 5, top_right.x);
  EXPECT_LT(top_left.y + 3, bottom_left.y);
}

TEST(Stage, ShowsTheEyesWithTheLiftAtEitherEnd) {
  Stage stage = small_stage();
  const Image screen = Image::filled(184, 96, green);
  const int level = patch_of(stage.draw({}, screen), is_green).count;
  EXPECT_GT(level, 240);
  for (const robot::Pose& pose :
       {robot::Pose{-22, 32}, robot::Pose{45, 32}, robot::Pose{0, 92}, robot::Pose{45, 92}}) {
    EXPECT_GT(patch_of(stage.draw(pose, screen), is_green).count, level * 2 / 3)
        << pose.head_deg << ' ' << pose.lift_mm;
  }
}

TEST(Stage, ShowsEachLightInItsPlace) {
  Stage stage = must(Stage::create({320, 200}));
  const Image unlit = stage.draw({}, {});
  EXPECT_EQ(patch_of(unlit, is_green).count, 0);
  double last_x = unlit.width;
  for (std::size_t light = 0; light < 3; ++light) {
    robot::Pose pose;
    pose.lights[light] = {0, 1, 0};
    const Patch lit = patch_of(stage.draw(pose, {}), is_green);
    EXPECT_GT(lit.count, 20) << light;
    EXPECT_LT(lit.x, last_x) << light;  // The robot faces to the right.
    last_x = lit.x;
  }
}

TEST(Stage, MovesTheFloorAndNotTheRobotWhenTheCameraKeepsUp) {
  Stage stage = small_stage();
  const Image start = stage.draw({}, {});
  const Image far = stage.draw({.floor = {.x_mm = 1e9 + 3}}, {}, {.x_mm = 1e9 + 3});
  EXPECT_FALSE(far == start);
  EXPECT_NEAR(patch_of(far, is_dark).x, patch_of(start, is_dark).x, 0.1);
  EXPECT_GT(patch_of(stage.draw({.floor = {.x_mm = 20}}, {}), is_dark).x, patch_of(start, is_dark).x + 5);
}

TEST(Stage, ShadesTheFloorRoundTheRobot) {
  Stage stage = small_stage();
  const Image empty = stage.draw({.floor = {.x_mm = 1e6}}, {});
  EXPECT_EQ(patch_of(empty, is_dark).count, 0);
  const auto is_shaded_floor = [](Rgba pixel) {
    return pixel.r > 120 && pixel.r < 200 && pixel.r - pixel.b == 19;
  };
  EXPECT_EQ(patch_of(empty, is_shaded_floor).count, 0);
  EXPECT_GT(patch_of(stage.draw({}, {}), is_shaded_floor).count, 100);
}

TEST(Stage, DrawsTheSamePictureWhateverCameBeforeAndOnEverySimdTarget) {
  const robot::Pose pose{20, 60, {5, -9, 30, 11, 17}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
  const Image expected = small_stage().draw(pose, quarters(184, 96), {3, 4});
  Stage stage = small_stage();
  on_each_simd_target([&](std::string_view target) {
    stage.draw({45, 92, {-30, 10, 200}}, Image::filled(9, 9, white));
    EXPECT_TRUE(stage.draw(pose, quarters(184, 96), {3, 4}) == expected) << target;
  });
}

TEST(Stage, TakesAnyValues) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr double huge = std::numeric_limits<double>::max();
  Stage stage = small_stage();
  const Image at_rest = stage.draw({}, {});
  EXPECT_TRUE(stage.draw({nan, nan, {nan, nan, nan, nan, nan}, {{{nan, -1, nan}}}}, {184, 96, {}},
                         {nan, nan}) == at_rest);
  EXPECT_EQ(
      patch_of(stage.draw({.floor = {huge, huge, huge, huge, -huge}}, {}, {-huge, -huge}), is_dark).count, 0);
}

TEST(Stage, FramesTheWholeRobotWhereverThePlannerLeavesIt) {
  Stage stage = small_stage();
  // Towards the camera, to its right, away and to its left.
  for (const double way_deg : {-37, 53, 143, 233}) {
    const double way = way_deg * std::numbers::pi / 180;
    robot::FloorPose floor{1000 * std::cos(way), 1000 * std::sin(way)};
    CameraPlanner planner;
    planner.follow(0_ms, {});
    const CameraTarget target = planner.follow(0_ms, floor);
    for (const double turn_deg : {0, 35}) {
      floor.heading_deg = way_deg + turn_deg;
      for (const float lift : {32.0F, 92.0F}) {
        EXPECT_FALSE(touches_the_border(stage.draw({0, lift, floor}, {}, target)))
            << way_deg << ' ' << turn_deg << ' ' << lift;
      }
    }
  }
}

}  // namespace
}  // namespace troupe::picture
