#include "troupe/base/easing.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "base/text.hpp"

namespace troupe {
namespace {

using Shape = Easing::Shape;
using End = Easing::End;

constexpr std::array<std::string_view, 13> shape_names = {"linear",  "step",   "quad",  "cubic", "quart",
                                                          "quint",   "sine",   "expo",  "circ",  "back",
                                                          "elastic", "bounce", "bezier"};
constexpr std::array<std::string_view, 3> end_names = {"in", "out", "in-out"};

bool has_ends(Shape shape) {
  return shape != Shape::linear && shape != Shape::step && shape != Shape::bezier;
}

/// A ball dropped from a height of 1, whose every bounce lasts half as long as the one before.
double bounce_height(double t) {
  double from_apex = 2.75 * t;  // In units of the first fall.
  double half_flight = 1;
  while (from_apex > half_flight && half_flight > 0.125) {
    from_apex -= 1.5 * half_flight;
    half_flight /= 2;
  }
  return half_flight * half_flight - from_apex * from_apex;
}

/// Rises from exactly 0 to exactly 1, doubling ten times.
double exponential(double t) {
  return (maths::exp2(10 * t) - 1) / 1023;
}

double slow_start(Shape shape, double t) {
  constexpr double back_pull = 1.70158;  // Overshoots by a tenth.
  switch (shape) {
    case Shape::quad: return t * t;
    case Shape::cubic: return t * t * t;
    case Shape::quart: return t * t * t * t;
    case Shape::quint: return t * t * t * t * t;
    case Shape::sine: return 1 - maths::cos(t * maths::pi / 2);
    case Shape::expo: return exponential(t);
    case Shape::circ: return 1 - std::sqrt(1 - t * t);
    case Shape::back: return t * t * ((back_pull + 1) * t - back_pull);
    case Shape::elastic: return exponential(t) * maths::cos((1 - t) * (2 * maths::pi / 0.3));
    case Shape::bounce: return bounce_height(1 - t);
    default: return t;
  }
}

/// One coordinate of a cubic Bézier curve that runs from 0 to 1.
double bezier_coordinate(double first, double second, double s) {
  return s * (3 * (1 - s) * ((1 - s) * first + s * second) + s * s);
}

double bezier(const std::array<double, 4>& handles, double t) {
  const auto [x1, y1, x2, y2] = handles;
  // Newton's method, falling back on bisection where the curve is too flat for it.
  double low = 0;
  double high = 1;
  double s = t;
  for (int step = 0; step < 48; ++step) {
    const double excess = bezier_coordinate(x1, x2, s) - t;
    if (std::abs(excess) < 1e-13) break;
    (excess > 0 ? high : low) = s;
    const double slope = 3 * ((1 - s) * ((1 - s) * x1 + 2 * s * (x2 - x1)) + s * s * (1 - x2));
    const double guess = slope > 0 ? s - excess / slope : low;
    s = guess > low && guess < high ? guess : (low + high) / 2;
  }
  return bezier_coordinate(y1, y2, s);
}

std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return letters;
}

}  // namespace

double ease(const Easing& easing, double part) {
  if (part >= 1) return 1;
  if (!(part > 0) || easing.shape == Shape::step) return 0;
  if (easing.shape == Shape::linear) return part;
  if (easing.shape == Shape::bezier) return bezier(easing.handles, part);
  if (easing.end == End::in) return slow_start(easing.shape, part);
  if (easing.end == End::out) return 1 - slow_start(easing.shape, 1 - part);
  return part < 0.5 ? slow_start(easing.shape, 2 * part) / 2 : 1 - slow_start(easing.shape, 2 - 2 * part) / 2;
}

std::string name_of(const Easing& easing) {
  std::string name(shape_names[static_cast<std::size_t>(easing.shape)]);
  if (has_ends(easing.shape)) name.append("-").append(end_names[static_cast<std::size_t>(easing.end)]);
  return name;
}

std::optional<Easing> easing_named(std::string_view name) {
  const std::string wanted = letters_of(name);
  for (std::size_t shape = 0; shape < static_cast<std::size_t>(Shape::bezier); ++shape) {
    if (!wanted.starts_with(shape_names[shape])) continue;
    for (const End end : {End::in, End::out, End::in_out}) {
      const Easing easing{static_cast<Shape>(shape), end};
      if (letters_of(name_of(easing)) == wanted) return easing;
    }
  }
  return std::nullopt;
}

}  // namespace troupe
