#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "picture/model.hpp"

namespace troupe::picture {

/// Where the samples lie in a pixel. Each has a row and a column to itself, which grades edges near either
/// axis.
inline constexpr std::size_t samples_per_pixel = 8;
inline constexpr std::array<float, samples_per_pixel> sample_x{0.9375F, 0.3125F, 0.5625F, 0.0625F,
                                                               0.8125F, 0.4375F, 0.1875F, 0.6875F};
inline constexpr std::array<float, samples_per_pixel> sample_y{0.0625F, 0.1875F, 0.3125F, 0.4375F,
                                                               0.5625F, 0.6875F, 0.8125F, 0.9375F};

/// One bit for each sample of a pixel.
using Coverage = unsigned;
inline constexpr Coverage full_coverage = (1U << samples_per_pixel) - 1;

/// Whole pixels; the right and bottom are excluded.
struct Region {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

/// A triangle, or a piece of a clipped one, as it lies in the picture.
struct Facet {
  /// From top to bottom: x and y in pixels, and nearness, which is positive and linear across the picture.
  std::array<Vec3, 3> corners;
  std::uint32_t triangle;

  /// Whether it touches any of the region's rows.
  [[nodiscard]] bool reaches(const Region& region) const {
    return corners[2].y > static_cast<float>(region.top) && corners[0].y < static_cast<float>(region.bottom);
  }
};

/// The nearest triangle at each sample of a region of the picture.
struct Samples {
  static constexpr std::uint32_t nothing = UINT32_MAX;

  /// Given a pixel and the samples at which a facet would be the nearest, says at which to record it.
  using Filter = std::function<Coverage(int x, int y, Coverage coverage)>;

  void clear(const Region& new_region);

  /// A sample on an edge that two facets share goes to exactly one of them.
  void draw(const Facet& facet);
  void draw(const Facet& facet, const Filter& filter);

  /// The index of the pixel's first sample.
  [[nodiscard]] std::size_t first(int x, int y) const {
    return (static_cast<std::size_t>(y - region.top) * (region.right - region.left) + (x - region.left)) *
           samples_per_pixel;
  }

  Region region;
  std::vector<float> nearness;  ///< 0 where there is nothing.
  std::vector<std::uint32_t> triangles;
};

}  // namespace troupe::picture
