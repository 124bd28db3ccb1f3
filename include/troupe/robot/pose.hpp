#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "troupe/robot/face.hpp"
#include "troupe/score/score.hpp"

namespace troupe::robot {

/// Where the robot's centre of turning is. It starts at the origin facing +x, with +y to its left.
struct FloorPose {
  double x_mm = 0;
  double y_mm = 0;
  double heading_deg = 0;    ///< Counter-clockwise from above, and not wrapped.
  double left_tread_mm = 0;  ///< How far each tread has run forwards.
  double right_tread_mm = 0;

  bool operator==(const FloorPose&) const = default;
};

/// Red, green and blue, each 0..1.
using Light = std::array<float, 3>;

/// All of the robot but its screen.
struct Pose {
  float head_deg = 0;  ///< Positive is up.
  float lift_mm = 32;
  FloorPose floor;
  std::array<Light, 3> lights{};  ///< Front, middle, back.

  bool operator==(const Pose&) const = default;
};

/// One sprite box at one moment. The names belong to the clip.
struct SpriteDraw {
  std::string_view box;
  std::string_view asset;  ///< Never "clear_sprite_box"; "empty_sprite_box" awaits an image map.
  int layer = 6;           ///< As `SpriteKey::layer`.
  bool tinted = false;
  SpriteKey::Ending ending = SpriteKey::Ending::clear;
  std::int64_t frame = 0;  ///< Ticks since the key, before `ending` is applied.
  int x = 0;
  int y = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  float opacity = 1;  ///< 0..1
  float scanline_opacity = 1;
};

/// What the screen is asked to show at one moment.
struct ScreenContent {
  Face face = resting_face();
  bool shows_eyes = true;  ///< The firmware draws the eyes only while a face key or the idle face is active.
  std::vector<SpriteDraw> sprites;
  Profile profile = Profile::full;
  std::int64_t tick = 0;  ///< Counts 33 ms ticks; it picks the noise image.
};

}  // namespace troupe::robot
