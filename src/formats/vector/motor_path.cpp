#include "formats/vector/motor_path.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

const Channel& channel_of(Kind motor) {
  return robot::vector_body().channels()[motor == Kind::head ? robot::channel::head : robot::channel::lift];
}

double trapezoid(double part) {
  constexpr double ramp = 0.1;
  constexpr double speed = 1 / (1 - ramp);
  if (part > 0.5) return 1 - trapezoid(1 - part);
  return part < ramp ? speed * part * part / (2 * ramp) : speed * (part - ramp / 2);
}

}  // namespace

double resting_position(Kind motor) {
  return channel_of(motor).rest;
}

double nearest_target(Kind motor, double position) {
  return std::round(std::clamp<double>(position, channel_of(motor).min, channel_of(motor).max));
}

double position_during(Kind motor, double from, double to, double part) {
  if (motor == Kind::head) return maths::lerp(from, to, trapezoid(part));
  return robot::lift_height_mm(maths::lerp(robot::lift_angle(from), robot::lift_angle(to), trapezoid(part)));
}

}  // namespace troupe::vector
