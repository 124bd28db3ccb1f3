#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe {

/// An sRGB colour. Alpha is straight, not premultiplied.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Rgba&) const = default;
};

/// Pixels row by row from the top left, with no padding.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;

  static Image filled(int width, int height, Rgba colour = {}) {
    return {width, height, std::vector<Rgba>(static_cast<std::size_t>(width) * height, colour)};
  }

  Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  [[nodiscard]] const Rgba& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

  bool operator==(const Image&) const = default;
};

}  // namespace troupe
