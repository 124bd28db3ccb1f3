#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "troupe/score/haptic.hpp"

// Arithmetic on a contour's points, which must be in order.

namespace troupe::haptics {

using Point = Contour::Point;
using Points = std::vector<Point>;

/// The first of `items` that comes after `time`.
template <class Items>
auto first_after(const Items& items, Time time) {
  return std::upper_bound(items.begin(), items.end(), time,
                          [](Time t, const auto& item) { return t < item.time; });
}

/// At a step, this is the later value. Outside the points it is the nearest one's, or `otherwise`.
double value_at(std::span<const Point> points, Time time, double otherwise = 0);

/// Likewise, but 0 outside the points.
double amplitude_at(std::span<const Point> points, Time time);

/// The mean of `amplitude_at` from `from` to `to`, which must be later.
double mean_between(std::span<const Point> points, Time from, Time to);

/// Those of the points that straight lines need, to pass within `tolerance` of the rest.
Points thinned(std::span<const Point> points, double tolerance);

/// The scale between sharpness and frequency that holds when no device is known: 50 to 300 Hz.
constexpr double hz_of(double sharpness, double low_hz = 50, double high_hz = 300) {
  return low_hz + (high_hz - low_hz) * sharpness * sharpness;
}

inline double sharpness_of(double hz) {
  constexpr double per_hz = 1 / (hz_of(1) - hz_of(0));
  return std::sqrt(std::clamp((hz - hz_of(0)) * per_hz, 0.0, 1.0));
}

}  // namespace troupe::haptics
