#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "picture/model.hpp"
#include "troupe/robot/hardware.hpp"

/// What the robot's meshes and its posing must agree on. Millimetres, from the floor beneath the front axle.
namespace troupe::picture::robot_frame {

inline constexpr float centre_of_turning_x = -25;
inline constexpr Vec3 neck{-13, 0, 49};
inline constexpr Vec3 shoulder{-41, 0, static_cast<float>(robot::lift_shoulder_height_mm)};
inline constexpr float arm_length = static_cast<float>(robot::lift_arm_mm);

/// From each pivot of the upper arms to that of the lower. Being equal, they keep the fork level.
inline constexpr Vec3 lower_arm_offset{3, 0, -9.8F};

inline constexpr float wheel_radius = 14.5F;  ///< With the tread on.
inline constexpr float rear_axle_x = 2 * centre_of_turning_x;
inline constexpr float tread_y = static_cast<float>(robot::tread_spacing_mm) / 2;
inline constexpr std::size_t lugs_per_tread = 26;

inline constexpr std::array<std::string_view, 3> light_names{"front_light", "middle_light", "back_light"};

}  // namespace troupe::picture::robot_frame
