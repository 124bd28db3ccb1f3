#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// How a value travels from one key to the next.
struct Easing {
  enum class Shape : std::uint8_t {
    linear,
    step,  ///< Stays, then jumps at the next key.
    quad,
    cubic,
    quart,
    quint,
    sine,
    expo,
    circ,
    back,
    elastic,
    bounce,
    bezier,
  };
  /// The end at which the shape is slow. Linear, step and Bézier ignore it.
  enum class End : std::uint8_t { in, out, in_out };

  Shape shape = Shape::linear;
  End end = End::in;
  /// Bézier only: x1, y1, x2, y2, as in CSS. Each x lies in 0..1.
  std::array<double, 4> handles{};

  bool operator==(const Easing&) const = default;
};

/// Progress at `part` of the time, which is clamped to 0..1. Back, elastic and Bézier may overshoot.
double ease(const Easing& easing, double part);

/// "linear", "step", "bezier", or shape and end, such as "cubic-out" and "sine-in-out".
std::string name_of(const Easing& easing);

/// Any name but "bezier", which needs handles. Letter case and separators do not matter.
std::optional<Easing> easing_named(std::string_view name);

}  // namespace troupe
