#pragma once

#include <vector>

#include "picture/colour.hpp"

namespace troupe::picture {

struct Rectangle {
  Vec2 low;
  Vec2 high;

  [[nodiscard]] Vec2 size() const { return high - low; }
  [[nodiscard]] Vec2 centre() const { return (low + high) * 0.5F; }
};

/// What is painted on one canvas, trimmed and prepared for drawing at any size. Unlike a `Texture`, it is
/// filtered with premultiplied alpha, so the colour of clear pixels never shows.
class Cutout {
 public:
  /// An empty one.
  Cutout() = default;
  /// `picture` must have pixels. It is scaled to fill the canvas's width.
  Cutout(const Image& picture, float canvas_width);

  [[nodiscard]] bool empty() const { return levels_.empty(); }

  /// The width of one of the picture's pixels, on the canvas.
  [[nodiscard]] float texel() const { return texel_; }

  /// Round the paint, on the canvas.
  [[nodiscard]] Rectangle bounds() const { return {bounds_.low * texel_, bounds_.high * texel_}; }

  /// Likewise, but paint that touches the canvas's edge goes on beyond it, so that moving it opens no gap.
  [[nodiscard]] Rectangle reach() const { return {reach_.low * texel_, reach_.high * texel_}; }

  /// The average colour of a square on the canvas, whose side is `width` pixels.
  [[nodiscard]] Colour sample(Vec2 centre, float width) const;

 private:
  std::vector<Image> levels_;  // Each is half the size of the one before.
  float texel_ = 1;
  Rectangle bounds_;  // In the picture's pixels, as is the next.
  Rectangle reach_;
};

}  // namespace troupe::picture
