#pragma once

#include <cstdint>
#include <vector>

#include "media/palette.hpp"
#include "troupe/base/image.hpp"

namespace troupe::media {

struct IndexedFrame {
  std::vector<std::uint8_t> palette;  ///< Red, green and blue. The last entry means "as in the frame before".
  std::vector<std::uint8_t> indexes;

  [[nodiscard]] std::uint8_t unchanged() const { return static_cast<std::uint8_t>(palette.size() / 3 - 1); }
};

/// Reduces each frame of a film to a palette of its own, spent only on the pixels that changed. What stands
/// still is never drawn again, so it cannot flicker. A change of up to 255 colours is exact. Beyond that, the
/// dither is a pattern fixed to the screen, so it does not crawl.
class GifFrames {
 public:
  /// Valid until the next call. Every frame must have the size of the first.
  IndexedFrame& reduce(const Image& frame);

 private:
  struct Colour {
    std::uint32_t key;
    std::uint32_t count;
  };

  void find_changes(const Image& frame);
  std::uint32_t count_colour(std::uint32_t key);
  void grow_table();
  void paint(const Image& frame, const Palette& palette);

  std::vector<Rgba> painted_;             // Each pixel's true colour when it was last drawn.
  std::vector<std::uint32_t> colour_of_;  // For each pixel, 1 + its index in `colours_`, or 0 if unchanged.
  std::vector<Colour> colours_;           // Of the pixels that changed.
  std::vector<std::uint32_t> table_;      // Hashes a key to 1 + its index in `colours_`.
  IndexedFrame indexed_;
};

}  // namespace troupe::media
