#pragma once

#include <cstddef>
#include <cstdint>

#include "robot/eye_shape.hpp"
#include "robot/polygon.hpp"
#include "troupe/base/image.hpp"
#include "troupe/robot/screen.hpp"

// The per-pixel work of the screen. Every SIMD target gives the same bytes.

namespace troupe::robot {

/// Multiplies the pixels of `box` by the hot spot's fall-off. All pixels outside `box` must be 0.
void shade(Plane& plane, PixelBox box, const HotSpot& hot_spot);

/// Raises `out` to a 3 × 3 blur of `box`, times `lightness` (0..1). All pixels outside `box` must blur to 0.
void blur_and_merge(const Plane& plane, PixelBox box, float lightness, Brightness& out);

/// What red, green and blue are multiplied by.
struct Gains {
  static constexpr int fraction_bits = 16;
  static constexpr std::uint32_t unity = 1U << fraction_bits;

  std::uint32_t r = unity;
  std::uint32_t g = unity;
  std::uint32_t b = unity;
};

/// The noise value that changes nothing.
inline constexpr int noise_bits = 7;
inline constexpr std::uint8_t no_noise = 1 << noise_bits;

/// Colours `count` levels, each scaled by its noise. If `over`, a level of 0 leaves its pixel alone.
void paint_levels(const std::uint8_t* levels, const std::uint8_t* noise, std::size_t count, Gains gains,
                  bool over, Rgba* out);

struct SpriteStyle {
  Gains gains;
  bool grey = false;            ///< The gains apply to each pixel's luma.
  bool black_is_clear = false;  ///< Instead of blending by alpha and opacity.
  std::uint32_t opacity = 255;
};

void paint_sprite_row(const Rgba* pixels, std::size_t count, const SpriteStyle& style, Rgba* out);

}  // namespace troupe::robot
