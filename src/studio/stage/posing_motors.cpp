#include "studio/stage/posing_motors.hpp"

#include <array>

#include "base/vectors.hpp"
#include "picture/robot_frame.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::studio {
namespace {

// Both stand clear of the model and of its screen.
constexpr float head_reach_mm = 48;
constexpr double head_bearing_deg = 42;
constexpr float lift_reach_mm = picture::robot_frame::arm_length + 24;

const Channel& channel_of(const MotorHandle& handle) {
  return robot::vector_body().channels()[handle.channel];
}

}  // namespace

std::span<const MotorHandle> motor_handles() {
  static constexpr std::array<MotorHandle, 2> handles{
      {{"Head", "°", Motor::head, robot::channel::head}, {"Lift", " mm", Motor::lift, robot::channel::lift}}};
  return handles;
}

Vec3 place_of(const MotorHandle& handle, double value) {
  const bool is_head = handle.motor == Motor::head;
  const Vec2 arm = is_head ? bearing(maths::radians(value + head_bearing_deg)) * head_reach_mm
                           : bearing(robot::lift_angle(value)) * lift_reach_mm;
  return (is_head ? picture::robot_frame::neck : picture::robot_frame::shoulder) + Vec3{arm.x, 0, arm.y};
}

std::vector<Vec3> path_of(const MotorHandle& handle) {
  const Channel& channel = channel_of(handle);
  std::vector<Vec3> path;
  for (auto value = static_cast<int>(channel.min); value <= static_cast<int>(channel.max); ++value)
    path.push_back(place_of(handle, value));
  return path;
}

float value_along(const MotorHandle& handle, Vec3 eye, Vec3 direction) {
  const auto miss = [&](Vec3 place) { return length(cross(normalised(place - eye), direction)); };
  const std::vector<Vec3> path = path_of(handle);
  const auto nearest =
      std::min_element(path.begin(), path.end(), [&](Vec3 a, Vec3 b) { return miss(a) < miss(b); });
  return channel_of(handle).min + static_cast<float>(nearest - path.begin());
}

}  // namespace troupe::studio
