#include "haptics/contours.hpp"

#include <cmath>

#include "base/thinning.hpp"

namespace troupe::haptics {
namespace {

double along(const Point& from, const Point& to, Time time) {
  return maths::lerp(from.value, to.value, fraction(time - from.time, to.time - from.time));
}

}  // namespace

double value_at(std::span<const Point> points, Time time, double otherwise) {
  if (points.empty()) return otherwise;
  const auto next = first_after(points, time);
  if (next == points.begin()) return points.front().value;
  return next == points.end() ? points.back().value : along(*(next - 1), *next, time);
}

double amplitude_at(std::span<const Point> points, Time time) {
  const bool is_inside = !points.empty() && time >= points.front().time && time < points.back().time;
  return is_inside ? value_at(points, time) : 0;
}

double mean_between(std::span<const Point> points, Time from, Time to) {
  double area = 0;
  auto next = first_after(points, from);
  if (next == points.begin() && !points.empty()) ++next;
  for (; next != points.end() && (next - 1)->time < to; ++next) {
    const Point& before = *(next - 1);
    const Time start = std::max(from, before.time);
    const Time end = std::min(to, next->time);
    if (end > start)
      area += (along(before, *next, start) + along(before, *next, end)) / 2 * (end - start).ms();
  }
  return area / (to - from).ms();
}

Points thinned(std::span<const Point> points, double tolerance) {
  constexpr std::size_t stretch = 512;
  Points kept(points.begin(), points.begin() + (points.empty() ? 0 : 1));
  const auto keep = [&](std::size_t i) { kept.push_back(points[i]); };
  for (std::size_t first = 0; first + 1 < points.size(); first += stretch) {
    const std::size_t last = std::min(first + stretch, points.size() - 1);
    keep_corners(
        first, last, tolerance, [&](std::size_t i) { return points[i].time.ms(); },
        [&](std::size_t i) { return points[i].value; }, keep);
    keep(last);
  }
  return kept;
}

}  // namespace troupe::haptics
