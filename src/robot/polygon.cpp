#include "robot/polygon.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace troupe::robot {
namespace {

constexpr int last_column = screen_width - 1;
constexpr int last_row = screen_height - 1;

// Edges are followed in fixed point. Its precision shows in the picture, so it must be the robot's.
using Fixed = std::int64_t;
constexpr int fraction_bits = 16;
constexpr Fixed one = Fixed{1} << fraction_bits;

inline void fill_span(std::uint8_t* row, std::int64_t first, std::int64_t last, std::uint8_t level) {
  first = std::max<std::int64_t>(first, 0);
  last = std::min<std::int64_t>(last, last_column);
  // A few overlapping stores of a fixed size are several times faster than one memset of so short a span.
  constexpr int store = 16;
  if (last - first < store) {
    for (; first <= last; first += 2, --last) row[first] = row[std::min(first + 1, last)] = row[last] = level;
    return;
  }
  for (; first + store <= last; first += store) std::memset(row + first, level, store);
  std::memset(row + last + 1 - store, level, store);
}

// -1 before 0, 1 after `last`, and otherwise 0.
int side(int coordinate, int last) {
  return static_cast<int>(coordinate > last) - static_cast<int>(coordinate < 0);
}

bool on_screen(Point point) {
  return side(point.x, last_column) == 0 && side(point.y, last_row) == 0;
}

// Slides each end along the line until its `along` coordinate is in 0..last. False if the line misses.
bool clip_axis(Point& a, Point& b, int Point::*along, int Point::*across, int last) {
  if (side(a.*along, last) * side(b.*along, last) > 0) return false;
  const auto slide = [&](Point& end) {
    const int edge = std::clamp(end.*along, 0, last);
    if (edge == end.*along) return;
    end.*across +=
        static_cast<int>(std::int64_t{edge - end.*along} * (b.*across - a.*across) / (b.*along - a.*along));
    end.*along = edge;
  };
  slide(a);
  slide(b);
  return true;
}

// Bresenham's line, always walked from the left, so that it does not depend on the polygon's winding.
void draw_line(Point a, Point b, std::uint8_t level, Plane& plane) {
  if (!on_screen(a) || !on_screen(b)) {
    if (!clip_axis(a, b, &Point::y, &Point::x, last_row)) return;
    if (!clip_axis(a, b, &Point::x, &Point::y, last_column)) return;
  }
  if (b.x < a.x) std::swap(a, b);
  int length = b.x - a.x;
  int rise = std::abs(b.y - a.y);
  std::ptrdiff_t forward = 1;
  std::ptrdiff_t sideways = b.y < a.y ? -Plane::stride : Plane::stride;
  if (rise > length) {
    std::swap(length, rise);
    std::swap(forward, sideways);
  }
  std::uint8_t* pixel = plane.row(a.y) + a.x;
  *pixel = level;
  for (int step = 0, slack = length; step < length; ++step) {
    slack -= 2 * rise;
    const int behind = slack >> 31;  // All ones or zero. A branch here would be unpredictable.
    slack += 2 * length & behind;
    pixel += forward + (sideways & behind);
    *pixel = level;
  }
}

void draw_outline(const Polygon& polygon, std::uint8_t level, Plane& plane) {
  Point previous = polygon[polygon.size() - 1];
  for (const Point point : polygon) draw_line(std::exchange(previous, point), point, level, plane);
}

// One side of a convex polygon, followed downwards.
struct Chain {
  std::size_t vertex;  // The lower end of the present edge.
  std::size_t step;    // 1, or the polygon's size less 1 to go the other way round.
  Fixed x = 0;
  Fixed slope = 0;

  // Makes sure that the present edge goes on below row `y`. The two chains share the polygon's edges, and
  // this fails when they have used them all.
  bool reach_below(int y, const Polygon& polygon, std::size_t& edges_left) {
    if (polygon[vertex].y > y) return true;
    while (polygon[vertex].y <= y) {
      if (edges_left-- == 0) return false;
      x = polygon[vertex].x * one;
      vertex += step;
      if (vertex >= polygon.size()) vertex -= polygon.size();
    }
    const Fixed rows = polygon[vertex].y - y;
    slope = (2 * (polygon[vertex].x * one - x) + rows) / (2 * rows);
    return true;
  }
};

// A slanted or upright edge, which crosses the rows from `top` up to but not including `bottom`.
struct Edge {
  int top;
  int bottom;
  Fixed x;
  Fixed slope;
};

}  // namespace

PixelBox Polygon::box_on_screen(int margin) const {
  PixelBox box{{reach, reach}, {-reach, -reach}};
  for (const Point point : *this) {
    box.first = {std::min(box.first.x, point.x), std::min(box.first.y, point.y)};
    box.last = {std::max(box.last.x, point.x), std::max(box.last.y, point.y)};
  }
  return {{std::max(box.first.x - margin, 0), std::max(box.first.y - margin, 0)},
          {std::min(box.last.x + margin, last_column), std::min(box.last.y + margin, last_row)}};
}

void fill_convex(const Polygon& polygon, std::uint8_t level, Plane& plane) {
  if (polygon.box_on_screen().empty()) return;
  draw_outline(polygon, level, plane);

  const Point* top =
      std::min_element(polygon.begin(), polygon.end(), [](Point a, Point b) { return a.y < b.y; });
  const auto start = static_cast<std::size_t>(top - polygon.begin());
  Chain a{start, 1};
  Chain b{start, polygon.size() - 1};
  std::size_t edges_left = polygon.size();
  for (int y = top->y; y <= last_row;) {
    if (!a.reach_below(y, polygon, edges_left) || !b.reach_below(y, polygon, edges_left)) return;
    const int bend = std::min({polygon[a.vertex].y, polygon[b.vertex].y, screen_height});
    for (int row = std::max(y, 0); row < bend; ++row) {
      const std::int64_t at_a = (a.x + a.slope * (row - y) + one / 2) >> fraction_bits;
      const std::int64_t at_b = (b.x + b.slope * (row - y) + one / 2) >> fraction_bits;
      fill_span(plane.row(row), std::min(at_a, at_b), std::max(at_a, at_b), level);
    }
    a.x += a.slope * (bend - y);
    b.x += b.slope * (bend - y);
    y = bend;
  }
}

void fill_general(const Polygon& polygon, std::uint8_t level, Plane& plane) {
  const PixelBox box = polygon.box_on_screen();
  if (box.empty()) return;
  draw_outline(polygon, level, plane);

  std::array<Edge, Polygon::capacity> edges;
  std::size_t edge_count = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    Point from = polygon[i];
    Point to = polygon[(i + 1) % polygon.size()];
    if (from.y > to.y) std::swap(from, to);
    if (from.y < to.y)
      edges[edge_count++] = {from.y, to.y, from.x * one, (to.x - from.x) * one / (to.y - from.y)};
  }

  std::array<Fixed, Polygon::capacity> crossings;
  for (int y = box.first.y; y <= box.last.y; ++y) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < edge_count; ++i) {
      const Edge& edge = edges[i];
      if (edge.top <= y && y < edge.bottom) crossings[count++] = edge.x + edge.slope * (y - edge.top);
    }
    std::sort(crossings.begin(), crossings.begin() + count);
    for (std::size_t i = 0; i + 1 < count; i += 2) {
      fill_span(plane.row(y), (crossings[i] + one - 1) >> fraction_bits, crossings[i + 1] >> fraction_bits,
                level);
    }
  }
}

}  // namespace troupe::robot
