#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "troupe/robot/hardware.hpp"

// Polygons filled pixel for pixel as the robot fills them: a scan-line fill with no anti-aliasing, plus an
// 8-connected outline. Time depends on the part that is on the screen, however far the rest reaches.

namespace troupe::robot {

struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

/// Pixels from `first` to `last`, both included.
struct PixelBox {
  Point first;
  Point last;

  [[nodiscard]] bool empty() const { return first.x > last.x || first.y > last.y; }
};

class Polygon {
 public:
  static constexpr std::size_t capacity = 40;  ///< Four corners of ten points.
  static constexpr int reach = 1 << 24;        ///< No coordinate may be further from 0.

  void add(Point point) {
    assert(size_ < capacity);
    points_[size_++] = point;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  const Point& operator[](std::size_t index) const { return points_[index]; }
  [[nodiscard]] const Point* begin() const { return points_.data(); }
  [[nodiscard]] const Point* end() const { return points_.data() + size_; }

  /// What it could cover of the screen if it grew by `margin` on every side.
  [[nodiscard]] PixelBox box_on_screen(int margin = 0) const;

 private:
  std::array<Point, capacity> points_;
  std::size_t size_ = 0;
};

/// One byte per pixel of the screen. A border of one pixel all round serves the blur, and a row has room for
/// a vector of 16 lanes to start at any of its pixels.
class Plane {
 public:
  static constexpr std::ptrdiff_t stride = screen_width + 24;

  std::uint8_t* row(int y) { return bytes_.data() + (y + 1) * stride + 1; }
  [[nodiscard]] const std::uint8_t* row(int y) const { return bytes_.data() + (y + 1) * stride + 1; }

 private:
  std::array<std::uint8_t, stride*(screen_height + 2)> bytes_{};
};

/// Fills one span per row, between the two chains of edges that descend from the top.
void fill_convex(const Polygon& polygon, std::uint8_t level, Plane& plane);

/// Fills any polygon, by the even-odd rule.
void fill_general(const Polygon& polygon, std::uint8_t level, Plane& plane);

}  // namespace troupe::robot
