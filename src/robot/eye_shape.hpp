#pragma once

#include <optional>

#include "robot/polygon.hpp"
#include "troupe/base/geometry.hpp"
#include "troupe/robot/face.hpp"

namespace troupe::robot {

/// A value that is linear in a pixel's position.
struct Ramp {
  float per_x;
  float per_y;
  float at_origin;
};

/// An eye's brightness is (1 − u² − v²)⁴, and 0 where the bracket is negative.
struct HotSpot {
  Ramp u;
  Ramp v;
};

struct Lid {
  Polygon polygon;
  bool concave = false;
};

/// One eye, placed on the screen.
struct EyeShape {
  Polygon outline;
  Lid upper_lid;
  Lid lower_lid;
  HotSpot hot_spot;
};

enum class Side { left, right };

/// Empty if the eye is scaled to nothing. Every value of `face` must be finite and in range.
std::optional<EyeShape> eye_shape(const Face& face, Side side);

/// Where a point lies on the screen, given in pixels from the middle of the face before that is placed.
Vec2 face_point(const Face& face, Vec2 point);
/// Likewise for a point of an eye, whose edges are at ±1, with +x its inner side and +y down.
Vec2 eye_point(const Face& face, Side side, Vec2 point);

/// How far a lid at this angle drops from its middle to its inner end, in half heights of the eye.
double lid_drop(double angle_deg);
double lid_angle_deg(double drop);

}  // namespace troupe::robot
