#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "troupe/base/geometry.hpp"
#include "troupe/player/body.hpp"
#include "troupe/score/score.hpp"

// The handles of the head and the lift. Places are in the space of the robot model's "body" node.

namespace troupe::studio {

struct MotorHandle {
  std::string_view name;
  std::string_view unit;
  Motor motor;
  std::size_t channel;
};

std::span<const MotorHandle> motor_handles();

Vec3 place_of(const MotorHandle& handle, double value);

/// Its place at each whole value of its range, which are all that a robot's files can hold.
std::vector<Vec3> path_of(const MotorHandle& handle);

/// The whole value that brings the handle nearest to a line of sight.
float value_along(const MotorHandle& handle, Vec3 eye, Vec3 direction);

}  // namespace troupe::studio
