#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "troupe/base/image.hpp"

namespace troupe::media {

/// A colour, and how much it matters.
struct WeightedColour {
  Rgba colour;
  float weight;
};

/// Up to 256 colours. Alpha plays no part.
class Palette {
 public:
  /// `colours` themselves if there are at most `size`, and otherwise `size` that keep the squared error low.
  static Palette for_colours(std::vector<WeightedColour> colours, std::size_t size);

  [[nodiscard]] const std::vector<Rgba>& entries() const { return entries_; }

  /// Two entries that give a colour when `second` takes `share` / 256 of the pixels.
  struct Mixture {
    std::uint8_t first;
    std::uint8_t second;
    std::uint8_t share;
  };
  [[nodiscard]] Mixture mixture_for(Rgba colour) const;

 private:
  explicit Palette(std::vector<Rgba> entries);

  [[nodiscard]] std::size_t nearest(int r, int g, int b) const;

  std::vector<Rgba> entries_;  // By the sum of their channels, which bounds the search.
  std::vector<int> sums_;
};

}  // namespace troupe::media
