#pragma once

#include <vector>

#include "picture/colour.hpp"

namespace troupe::picture {

struct Box {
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
  /// `canvas` must have pixels.
  explicit Cutout(const Image& canvas);

  [[nodiscard]] bool empty() const { return levels_.empty(); }

  /// Round the paint, in the canvas's pixels.
  [[nodiscard]] Box bounds() const { return bounds_; }

  /// Likewise, but paint that touches the canvas's edge goes on beyond it, so that moving it opens no gap.
  [[nodiscard]] Box reach() const { return reach_; }

  /// The average colour of a square on the canvas, whose side is `width` pixels.
  [[nodiscard]] Colour sample(Vec2 centre, float width) const;

 private:
  std::vector<Image> levels_;  // Each is half the size of the one before.
  Box bounds_;
  Box reach_;
};

}  // namespace troupe::picture
