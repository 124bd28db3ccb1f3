#pragma once

#include <cstddef>

#include "troupe/base/time.hpp"

/// Vector's measurements and limits.
namespace troupe::robot {

inline constexpr Time tick = milliseconds(33);  ///< Exactly; not 1/30 s.

inline constexpr int screen_width = 184;
inline constexpr int screen_height = 96;

inline constexpr double head_min_deg = -22;
inline constexpr double head_max_deg = 45;

inline constexpr double lift_min_mm = 32;
inline constexpr double lift_max_mm = 92;
inline constexpr double lift_shoulder_height_mm = 45;
inline constexpr double lift_arm_mm = 66;

inline constexpr double tread_spacing_mm = 46;
inline constexpr double max_speed_mm_per_s = 220;
inline constexpr double max_spin_deg_per_s = 300;
inline constexpr double max_spin_deg_per_s2 = 13636;

/// The nominal limit for one track of one clip. The firmware's own test lets one more through.
inline constexpr std::size_t max_keys_per_track = 1000;

/// The angle of the lift's arms above level, in radians, and its inverse.
double lift_angle(double height_mm);
double lift_height_mm(double angle);

}  // namespace troupe::robot
