#pragma once

#include <cstddef>
#include <span>

#include "troupe/player/body.hpp"
#include "troupe/robot/face.hpp"

namespace troupe::robot {

/// Vector's channels, with their ranges, resting values and parts.
const Body& vector_body();

/// Indexes into `vector_body()`.
namespace channel {
/// "face.angle", "face.center_x", "face.center_y", "face.scale_x", "face.scale_y" and
/// "face.scanline_opacity".
inline constexpr std::size_t face = 0;
/// "eye.left.center_x" and so on, named and ordered as `eye::Parameter`.
inline constexpr std::size_t left_eye = face + 6;
inline constexpr std::size_t right_eye = left_eye + eye::parameter_count;
/// "lights.front.red", "lights.front.green", "lights.front.blue", then "middle" and "back".
inline constexpr std::size_t lights = right_eye + eye::parameter_count;
inline constexpr std::size_t head = lights + 9;  ///< "head.angle", in degrees.
inline constexpr std::size_t lift = head + 1;    ///< "lift.height", in millimetres.
/// "floor.x", "floor.y", "floor.heading", "tread.left" and "tread.right", as in `FloorPose`.
inline constexpr std::size_t floor = lift + 1;
inline constexpr std::size_t count = floor + 5;
}  // namespace channel

/// From and to the channels of a body that begins with Vector's.
Face face_of(std::span<const float> channels);
void store_face(const Face& face, std::span<float> channels);

}  // namespace troupe::robot
