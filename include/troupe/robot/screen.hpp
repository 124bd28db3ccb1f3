#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "troupe/base/image.hpp"
#include "troupe/robot/hardware.hpp"
#include "troupe/robot/pose.hpp"
#include "troupe/robot/sprites.hpp"

namespace troupe::robot {

/// One level per pixel of the screen, row by row from the top left.
using Brightness = std::array<std::uint8_t, std::size_t{screen_width} * screen_height>;

/// Replaces `out` with the eyes, before noise and colour. `face` may hold any values.
void draw_eyes(const Face& face, Brightness& out);

/// A setting of the robot, and no part of a clip. Both values are 0..1.
struct EyeColour {
  float hue = 0.45F;
  float saturation = 1;

  bool operator==(const EyeColour&) const = default;
};

/// One of the robot's presets, such as "teal", in any letter case.
std::optional<EyeColour> eye_colour_named(std::string_view name);
std::vector<std::string_view> eye_colour_names();

struct ScreenOptions {
  EyeColour colour;
  bool noise = true;             ///< The shimmer over the eyes.
  bool force_eye_colour = true;  ///< Firmware profile only: tints every sprite, as the robot does by default.
};

/// The robot's display. Drawing does not allocate.
class Screen {
 public:
  /// `sprites` must outlive this. Without it, every sprite is a placeholder.
  explicit Screen(const ScreenOptions& options = {}, const SpriteLibrary* sprites = nullptr);
  Screen(Screen&& other) noexcept;
  Screen& operator=(Screen&& other) noexcept;
  ~Screen();

  /// Opaque, in the 65,536 colours of the real panel, and valid until the next call. It depends on nothing
  /// drawn before. If `content` shows nothing, the firmware profile draws the eyes.
  const Image& draw(const ScreenContent& content);

 private:
  class Painter;
  std::unique_ptr<Painter> painter_;
};

}  // namespace troupe::robot
