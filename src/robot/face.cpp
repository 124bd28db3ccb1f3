#include "troupe/robot/face.hpp"

#include <algorithm>
#include <cmath>

#include "robot/face_parameters.hpp"

namespace troupe::robot {
namespace {

Eye resting_eye(float center_x) {
  Eye values{};
  values[eye::center_x] = center_x;
  values[eye::scale_x] = 1.517F;
  values[eye::scale_y] = 1.145F;
  std::fill(&values[eye::lower_inner_radius_x], &values[eye::upper_lid_y], 0.6F);
  values[eye::saturation] = 1;
  values[eye::lightness] = 1;
  return values;
}

void confine(float& value, const FaceParameter& parameter, float resting) {
  value = std::isnan(value) ? resting : std::clamp(value, parameter.min, parameter.max);
}

}  // namespace

Face resting_face() {
  return {.left = resting_eye(8.107F), .right = resting_eye(-7.316F)};
}

Face clamped(Face face) {
  const Face resting = resting_face();
  for (const WholeFaceParameter& whole : whole_face_parameters) {
    confine(face.*whole.member, whole.parameter, resting.*whole.member);
  }
  for (std::size_t i = 0; i < eye::parameter_count; ++i) {
    confine(face.left[i], eye_parameters[i], resting.left[i]);
    confine(face.right[i], eye_parameters[i], resting.right[i]);
  }
  return face;
}

}  // namespace troupe::robot
