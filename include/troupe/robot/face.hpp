#pragma once

#include <array>

namespace troupe::robot {

/// Indexes into an `Eye`, in the order of Vector's files. "Inner" is towards the other eye.
namespace eye {
enum Parameter {
  center_x,  ///< Pixels from the nominal centre, x right and y down.
  center_y,
  scale_x,
  scale_y,
  angle,                 ///< Degrees, counter-clockwise.
  lower_inner_radius_x,  ///< Radii are fractions of the half width or half height.
  lower_inner_radius_y,
  upper_inner_radius_x,
  upper_inner_radius_y,
  upper_outer_radius_x,
  upper_outer_radius_y,
  lower_outer_radius_x,
  lower_outer_radius_y,
  upper_lid_y,      ///< The fraction of the height that is covered.
  upper_lid_angle,  ///< Degrees; positive lowers the inner end.
  upper_lid_bend,   ///< Positive bulges into the eye.
  lower_lid_y,
  lower_lid_angle,
  lower_lid_bend,
  saturation,  ///< Stored but never drawn, as are the two glow values.
  lightness,
  glow_size,
  hot_spot_x,  ///< The brightest point; ±1 is the eye's edge.
  hot_spot_y,
  glow_lightness,
  parameter_count,
};
}  // namespace eye

using Eye = std::array<float, eye::parameter_count>;

/// The procedural face. Left is the screen's left.
struct Face {
  float angle = 0;     ///< Degrees, counter-clockwise.
  float center_x = 0;  ///< Pixels.
  float center_y = 0;
  float scale_x = 1;
  float scale_y = 1;
  float scanline_opacity = 1;
  Eye left{};
  Eye right{};

  bool operator==(const Face&) const = default;
};

/// What the robot shows when nothing has played.
Face resting_face();

/// `face` with every value inside its range. NaN becomes the resting value.
Face clamped(Face face);

}  // namespace troupe::robot
