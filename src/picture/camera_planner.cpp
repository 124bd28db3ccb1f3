#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "troupe/picture/stage.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::picture {
namespace {

constexpr double still_radius_mm = 26;  // The robot may stray this far before the camera moves.
constexpr double leash_mm = 42;         // It is never farther than this, even after a jump.
constexpr double settled_mm = 10;
constexpr double settled_mm_per_s = 5;

constexpr double fastest_mm_per_s = 2 * robot::max_speed_mm_per_s;  // Or a jump would fling the camera.
constexpr double stiffness_per_s = 9;
// The share of the robot's speed that the camera matches outright. With the rest it trails a little, so that
// it does not overshoot when the robot stops.
constexpr double anticipation = 0.6;

double size(double x, double y) {
  return std::sqrt(x * x + y * y);
}

}  // namespace

// A critically damped spring, solved exactly, so that the path hardly depends on the frame rate.
void CameraPlanner::Axis::chase(double robot_now, double seconds) {
  constexpr double log2_e = 1.4426950408889634;
  const double robot_speed = (robot_now - robot) / seconds;
  const double trail = 2 * (1 - anticipation) * robot_speed / stiffness_per_s;
  const double error = camera - (robot - trail);
  const double growth = speed - robot_speed + stiffness_per_s * error;
  const double decay = maths::exp2(std::max(-stiffness_per_s * seconds * log2_e, -100.0));
  const double error_now = (error + growth * seconds) * decay;
  camera = robot_now - trail + error_now;
  speed = std::clamp(robot_speed + growth * decay - stiffness_per_s * error_now, -fastest_mm_per_s,
                     fastest_mm_per_s);
}

CameraTarget CameraPlanner::follow(Time time, const robot::FloorPose& floor) {
  const double x = finite_or_zero(floor.x_mm);
  const double y = finite_or_zero(floor.y_mm);
  const auto distance = [&] { return size(x_.camera - x, y_.camera - y); };
  const bool starts = !time_ || time < *time_;
  const double seconds = time.seconds() - time_.value_or(time).seconds();
  time_ = time;

  following_ = following_ || distance() > still_radius_mm;
  if (following_ && seconds > 0) {
    x_.chase(x, seconds);
    y_.chase(y, seconds);
  }
  if (starts || !std::isfinite(distance())) {
    x_ = {.camera = x};
    y_ = {.camera = y};
  } else if (distance() > leash_mm) {
    const double kept = leash_mm / distance();
    x_.camera = maths::lerp(x, x_.camera, kept);
    y_.camera = maths::lerp(y, y_.camera, kept);
  }
  x_.robot = x;
  y_.robot = y;
  if (distance() < settled_mm && size(x_.speed, y_.speed) < settled_mm_per_s) {
    following_ = false;
    x_.speed = y_.speed = 0;
  }
  return {x_.camera, y_.camera};
}

}  // namespace troupe::picture
