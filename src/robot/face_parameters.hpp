#pragma once

#include <array>
#include <string_view>

#include "troupe/player/body.hpp"
#include "troupe/robot/face.hpp"

namespace troupe::robot {

struct FaceParameter {
  std::string_view name;
  float min = -Channel::largest;
  float max = Channel::largest;
};

struct WholeFaceParameter {
  float Face::*member;
  FaceParameter parameter;
};

/// In the order of the channels.
inline constexpr std::array<WholeFaceParameter, 6> whole_face_parameters = {{
    {&Face::angle, {"angle"}},
    {&Face::center_x, {"center_x"}},
    {&Face::center_y, {"center_y"}},
    {&Face::scale_x, {"scale_x", 0}},
    {&Face::scale_y, {"scale_y", 0}},
    {&Face::scanline_opacity, {"scanline_opacity", 0, 1}},
}};

/// In the order of `eye::Parameter`.
inline constexpr std::array<FaceParameter, eye::parameter_count> eye_parameters = {{
    {"center_x", -92, 92},
    {"center_y", -48, 48},
    {"scale_x", 0, 10},
    {"scale_y", 0, 10},
    {"angle", -360, 360},
    {"lower_inner_radius_x", 0, 1},
    {"lower_inner_radius_y", 0, 1},
    {"upper_inner_radius_x", 0, 1},
    {"upper_inner_radius_y", 0, 1},
    {"upper_outer_radius_x", 0, 1},
    {"upper_outer_radius_y", 0, 1},
    {"lower_outer_radius_x", 0, 1},
    {"lower_outer_radius_y", 0, 1},
    {"upper_lid_y", 0, 1},
    {"upper_lid_angle", -45, 45},
    {"upper_lid_bend", -1, 1},
    {"lower_lid_y", 0, 1},
    {"lower_lid_angle", -45, 45},
    {"lower_lid_bend", -1, 1},
    {"saturation", -1, 1},
    {"lightness", -1, 1},
    {"glow_size", -1, 1},
    {"hot_spot_x", -1, 1},
    {"hot_spot_y", -1, 1},
    {"glow_lightness", 0, 1},
}};

}  // namespace troupe::robot
