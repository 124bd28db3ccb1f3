#include "troupe/robot/channels.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "robot/face_parameters.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::robot {
namespace {

Channel face_channel(std::string_view prefix, const FaceParameter& parameter, float rest) {
  return {std::string(prefix).append(parameter.name), rest, parameter.min, parameter.max, part::face};
}

std::vector<Channel> make_channels() {
  std::vector<Channel> channels;
  channels.reserve(channel::count);
  const Face resting = resting_face();
  for (const WholeFaceParameter& whole : whole_face_parameters) {
    channels.push_back(face_channel("face.", whole.parameter, resting.*whole.member));
  }
  for (std::size_t i = 0; i < eye::parameter_count; ++i) {
    channels.push_back(face_channel("eye.left.", eye_parameters[i], resting.left[i]));
  }
  for (std::size_t i = 0; i < eye::parameter_count; ++i) {
    channels.push_back(face_channel("eye.right.", eye_parameters[i], resting.right[i]));
  }
  for (const std::string light : {"lights.front.", "lights.middle.", "lights.back."}) {
    for (const char* colour : {"red", "green", "blue"})
      channels.push_back({light + colour, 0, 0, 1, part::lights});
  }
  channels.push_back({"head.angle", 0, head_min_deg, head_max_deg, part::head});
  channels.push_back({"lift.height", lift_min_mm, lift_min_mm, lift_max_mm, part::lift});
  for (const char* name : {"floor.x", "floor.y", "floor.heading", "tread.left", "tread.right"}) {
    channels.push_back({.name = name, .part = part::treads});
  }
  return channels;
}

}  // namespace

const Body& vector_body() {
  static const Body body(make_channels());
  return body;
}

Face face_of(std::span<const float> channels) {
  Face face;
  for (std::size_t i = 0; i < whole_face_parameters.size(); ++i) {
    face.*whole_face_parameters[i].member = channels[channel::face + i];
  }
  std::copy_n(&channels[channel::left_eye], eye::parameter_count, face.left.begin());
  std::copy_n(&channels[channel::right_eye], eye::parameter_count, face.right.begin());
  return face;
}

void store_face(const Face& face, std::span<float> channels) {
  for (std::size_t i = 0; i < whole_face_parameters.size(); ++i) {
    channels[channel::face + i] = face.*whole_face_parameters[i].member;
  }
  std::copy(face.left.begin(), face.left.end(), &channels[channel::left_eye]);
  std::copy(face.right.begin(), face.right.end(), &channels[channel::right_eye]);
}

}  // namespace troupe::robot
