#pragma once

#include <array>

#include "edit/lines.hpp"
#include "studio/editing/lanes_envelopes.hpp"

// What the curve editor draws. apps/studio/src/timeline/curves/traces.ts reads it.

namespace troupe::studio {

/// A point that is in sight.
struct Dot {
  float index = 0;
  float x = 0;  ///< Pixels.
  float value = 0;
  float is_selected = 0;
};

/// The line through `points`, with its easings. However many they are, it has a few corners to a pixel.
std::vector<Corner> trace_of(std::span<const edit::Point> points, const Window& window);

/// Those that would hide each other are left out. `selected` is in order.
std::vector<Dot> dots_of(std::span<const edit::Point> points, edit::LineRef line,
                         std::span<const edit::PointRef> selected, const Window& window);

/// The part of a line in which it travels from one key to the next.
struct Segment {
  const edit::Point& from;
  const edit::Point& to;

  struct Place {
    Time time;
    double value = 0;
  };

  /// It has them if it takes some time, and is a Bézier curve or straight.
  [[nodiscard]] bool has_handles() const;
  /// `side` is 0 or 1.
  [[nodiscard]] Place handle(std::size_t side) const;
  /// The easing that has that handle as near to `place` as it can be.
  [[nodiscard]] Easing with_handle(std::size_t side, Place place) const;
};

}  // namespace troupe::studio
