#include "formats/vector/motor_path.hpp"

#include <algorithm>
#include <cmath>

#include "robot/joint.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

const Channel& channel_of(Kind motor) {
  return robot::vector_body().channels()[motor == Kind::head ? robot::channel::head : robot::channel::lift];
}

double angle_during(double from, double to, double part) {
  constexpr double firmware_ramp = 0.1;
  constexpr double any_duration_us = 1e9;
  robot::Joint joint(from);
  joint.move({}, to, {static_cast<std::int64_t>(any_duration_us)}, firmware_ramp);
  return joint.angle_at({static_cast<std::int64_t>(any_duration_us * part)});
}

}  // namespace

double resting_position(Kind motor) {
  return channel_of(motor).rest;
}

double nearest_target(Kind motor, double position) {
  return std::round(std::clamp<double>(position, channel_of(motor).min, channel_of(motor).max));
}

double position_during(Kind motor, double from, double to, double part) {
  if (motor == Kind::head) return angle_during(from, to, part);
  return robot::lift_height_mm(angle_during(robot::lift_angle(from), robot::lift_angle(to), part));
}

}  // namespace troupe::vector
