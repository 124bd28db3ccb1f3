#include "studio/editing/graph_trace.hpp"

#include "base/maths.hpp"
#include "base/rounding.hpp"

namespace troupe::studio {
namespace {

using edit::Point;

constexpr double step_px = 2;
constexpr float dot_px = 3;
constexpr std::array<double, 4> straight_handles{1.0 / 3, 1.0 / 3, 2.0 / 3, 2.0 / 3};

/// Keeps the first, least, greatest and last of the corners in each column of pixels.
class Tracer {
 public:
  explicit Tracer(const Window& window) : window_(window) {}

  void add(Time time, double value) {
    const Corner corner{window_.x_of(time), static_cast<float>(value)};
    const std::size_t count = corners.size();
    if (count < 4 || std::floor(corners[count - 4].x) != std::floor(corner.x))
      return corners.push_back(corner);
    const auto [least, greatest] =
        std::minmax({corners[count - 3].value, corners[count - 2].value, corners[count - 1].value});
    corners[count - 3].value = least;
    corners[count - 2].value = greatest;
    corners[count - 1] = corner;
  }

  /// What is in sight of the way from one point up to the next.
  void add_way(const Point& from, const Point& to) {
    const Time start = std::max(std::min(from.time + from.hold, to.time), window_.first());
    const Time end = std::min(to.time, window_.last());
    const Time first = std::max(from.time, window_.first());
    add(first, first == from.time ? from.value : edit::value_between(from, to, first));
    if (start >= end) return add(end, from.value);
    if (start > first) add(start, from.value);
    const Easing::Shape shape = from.easing != nullptr ? from.easing->shape : Easing::Shape::linear;
    if (shape == Easing::Shape::step) return add(end, from.value);
    const Time step = std::max(1_us, window_.time_at(step_px) - window_.time_at(0));
    for (Time time = start + step; shape != Easing::Shape::linear && time < end; time += step)
      add(time, edit::value_between(from, to, time));
    if (end < to.time) add(end, edit::value_between(from, to, end));
  }

  std::vector<Corner> corners;

 private:
  const Window& window_;
};

std::array<double, 4> handles_of(const Easing& easing) {
  return easing.shape == Easing::Shape::bezier ? easing.handles : straight_handles;
}

}  // namespace

std::vector<Corner> trace_of(std::span<const Point> points, const Window& window) {
  Tracer tracer(window);
  for (std::size_t i = 0; i < points.size() && points[i].time <= window.last(); ++i) {
    const Point& point = points[i];
    if (i + 1 < points.size()) {
      if (points[i + 1].time >= window.first()) tracer.add_way(point, points[i + 1]);
    } else {
      tracer.add(point.time, point.value);
      if (point.easing != nullptr) tracer.add(window.last(), point.value);  // A curve holds its last key.
    }
  }
  return std::move(tracer.corners);
}

std::vector<Dot> dots_of(std::span<const Point> points, edit::LineRef line,
                         std::span<const edit::PointRef> selected, const Window& window) {
  std::vector<Dot> dots;
  const Time first = window.first();
  const Time last = window.last();
  for (const Point& point : points) {
    if (!point.is_own || point.time < first || point.time > last) continue;
    const bool is_selected =
        std::binary_search(selected.begin(), selected.end(), edit::PointRef{line, point.index});
    const Dot dot{static_cast<float>(point.index), window.x_of(point.time), static_cast<float>(point.value),
                  is_selected ? 1.0F : 0.0F};
    // Two may make a jump, so it takes a third to be hidden.
    const std::size_t count = dots.size();
    if (count < 2 || dot.x - dots[count - 2].x >= 2 * dot_px || dots.back().is_selected < dot.is_selected)
      dots.push_back(dot);
  }
  return dots;
}

bool Segment::has_handles() const {
  return from.easing != nullptr && from.time + from.hold < to.time &&
         (from.easing->shape == Easing::Shape::bezier || from.easing->shape == Easing::Shape::linear);
}

Segment::Place Segment::handle(std::size_t side) const {
  const std::array<double, 4> handles = handles_of(*from.easing);
  const Time start = from.time + from.hold;
  return {start + Time{std::llround(handles[2 * side] * static_cast<double>((to.time - start).us))},
          maths::lerp(from.value, to.value, handles[2 * side + 1])};
}

Easing Segment::with_handle(std::size_t side, Place place) const {
  Easing easing{.shape = Easing::Shape::bezier, .handles = handles_of(*from.easing)};
  const Time start = from.time + from.hold;
  easing.handles[2 * side] = std::clamp(fraction(place.time - start, to.time - start), 0.0, 1.0);
  if (to.value != from.value)
    easing.handles[2 * side + 1] = (place.value - from.value) / (to.value - from.value);
  for (double& number : easing.handles) number = rounded(number, 3);
  return easing;
}

}  // namespace troupe::studio
