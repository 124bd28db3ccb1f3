#pragma once

#include <algorithm>
#include <ostream>

#include "troupe/base/image.hpp"

namespace troupe {

inline std::ostream& operator<<(std::ostream& out, Rgba pixel) {
  return out << '(' << +pixel.r << ", " << +pixel.g << ", " << +pixel.b << ", " << +pixel.a << ')';
}

namespace test {

inline constexpr Rgba black{0, 0, 0};
inline constexpr Rgba white{255, 255, 255};
inline constexpr Rgba red{255, 0, 0};
inline constexpr Rgba green{0, 255, 0};
inline constexpr Rgba blue{0, 0, 255};

/// Red and green above, blue and white below.
inline Image quarters(int width, int height) {
  Image image = Image::filled(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool left = x < width / 2;
      image.at(x, y) = y < height / 2 ? (left ? red : green) : (left ? blue : white);
    }
  }
  return image;
}

inline int count(const Image& image, Rgba colour) {
  return static_cast<int>(std::count(image.pixels.begin(), image.pixels.end(), colour));
}

}  // namespace test
}  // namespace troupe
