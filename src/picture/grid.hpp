#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/vectors.hpp"
#include "picture/model.hpp"

namespace troupe::picture {

/// A small map of smooth values. Cell (x, y) is centred on (x + 0.5, y + 0.5).
template <class Value>
class Grid {
 public:
  void reset(int width, int height) {
    width_ = width;
    height_ = height;
    cells_.assign(static_cast<std::size_t>(width) * height, Value{});
  }

  Value& at(int x, int y) { return cells_[static_cast<std::size_t>(y) * width_ + x]; }
  [[nodiscard]] const Value& at(int x, int y) const {
    return cells_[static_cast<std::size_t>(y) * width_ + x];
  }

  /// Bilinear; the edges extend for ever. The grid must be at least 2 × 2.
  [[nodiscard]] Value sample(Vec2 place) const {
    const float x = within(place.x - 0.5F, 0, static_cast<float>(width_) - 1.001F);
    const float y = within(place.y - 0.5F, 0, static_cast<float>(height_) - 1.001F);
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const float across = x - static_cast<float>(left);
    return mix(mix(at(left, top), at(left + 1, top), across),
               mix(at(left, top + 1), at(left + 1, top + 1), across), y - static_cast<float>(top));
  }

  /// Close to a Gaussian blur that reaches twice `radius` cells.
  void blur(int radius) {
    for (int pass = 0; pass < 2; ++pass) {
      for (int y = 0; y < height_; ++y) average(&at(0, y), width_, 1, radius);
      for (int x = 0; x < width_; ++x) average(&at(x, 0), height_, width_, radius);
    }
  }

 private:
  // A moving average along one row or column.
  void average(Value* first, int count, std::ptrdiff_t stride, int radius) {
    const int window = 2 * radius + 1;
    line_.resize(count + window);
    for (int i = 0; i < count + window; ++i) line_[i] = first[std::clamp(i - radius, 0, count - 1) * stride];
    Value sum{};
    for (int i = 0; i < window; ++i) sum = sum + line_[i];
    const float share = 1 / static_cast<float>(window);
    for (int i = 0; i < count; ++i) {
      first[i * stride] = sum * share;
      sum = sum + (line_[i + window] - line_[i]);
    }
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<Value> cells_;
  std::vector<Value> line_;
};

}  // namespace troupe::picture
