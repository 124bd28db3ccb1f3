#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "troupe/picture/stage.hpp"

namespace troupe::picture {
namespace {

// Two seconds along x at this speed, and then a stop.
double robot_x(double mm_per_s, Time time) {
  return mm_per_s * std::min(time.seconds(), 2.0);
}

std::vector<double> camera_path(double mm_per_s, Time frame) {
  CameraPlanner planner;
  std::vector<double> path;
  for (Time time; time <= 4000_ms; time += frame)
    path.push_back(planner.follow(time, {.x_mm = robot_x(mm_per_s, time)}).x_mm);
  return path;
}

TEST(CameraPlanner, HoldsStillWhileTheRobotFidgets) {
  CameraPlanner planner;
  for (int frame = 0; frame < 200; ++frame) {
    const robot::FloorPose floor{500 + 20 * std::sin(frame * 0.3), -70 + 12 * std::sin(frame * 0.7),
                                 frame * 9.0};
    EXPECT_EQ(planner.follow(33_ms * frame, floor), (CameraTarget{500, -70}));
  }
}

TEST(CameraPlanner, FollowsAtFullSpeedWithNoJoltAndNoSwingBack) {
  const std::vector<double> path = camera_path(220, 33_ms);
  for (std::size_t i = 2; i < path.size(); ++i) {
    EXPECT_NEAR(path[i], robot_x(220, 33_ms * static_cast<int>(i)), 42) << i;
    const double step = path[i] - path[i - 1];
    EXPECT_GT(step, -0.2) << i;
    EXPECT_NEAR(step, path[i - 1] - path[i - 2], 220 * 0.033 / 2) << i;
  }
}

TEST(CameraPlanner, ComesToAFullStopNearTheRobot) {
  for (const double speed : {-220, 20, 90, 220}) {
    const std::vector<double> path = camera_path(speed, 20_ms);
    EXPECT_NEAR(path.back(), 2 * speed, 10) << speed;
    EXPECT_EQ(path.back(), path[3000 / 20]) << speed;
  }
}

TEST(CameraPlanner, TakesMuchTheSamePathAtAnyFrameRate) {
  const std::vector<double> fine = camera_path(220, 10_ms);
  const std::vector<double> coarse = camera_path(220, 100_ms);
  for (std::size_t i = 0; i < coarse.size(); ++i) EXPECT_NEAR(coarse[i], fine[10 * i], 10) << i;
}

TEST(CameraPlanner, StartsAfreshWhenTimeGoesBack) {
  CameraPlanner planner;
  planner.follow(100_ms, {});
  EXPECT_EQ(planner.follow(0_ms, {.x_mm = 7, .y_mm = 8}), (CameraTarget{7, 8}));
}

TEST(CameraPlanner, RecoversFromAnyValues) {
  using Limits = std::numeric_limits<double>;
  CameraPlanner planner;
  Time time;
  for (const double x :
       {0.0, Limits::max(), -Limits::max(), Limits::quiet_NaN(), 1e150, Limits::infinity(), 1e9}) {
    EXPECT_TRUE(std::isfinite(planner.follow(time += 1_us, {.x_mm = x}).x_mm)) << x;
  }
  EXPECT_NEAR(planner.follow(Time::endless(), {.x_mm = 5}).x_mm, 5, 0.01);
}

}  // namespace
}  // namespace troupe::picture
