#pragma once

#include "picture/grid.hpp"
#include "picture/samples.hpp"
#include "troupe/base/image.hpp"

namespace troupe::picture {

/// The halo round whatever emits light. Its width is a fixed share of the picture.
class Glow {
 public:
  void clear(const Image& canvas);

  /// Notes the light that one pixel emits.
  void emit(int x, int y, Vec3 light);

  /// Spreads all that was emitted over `canvas`.
  void shine(float strength, Image& canvas);

 private:
  int cell_pixels_ = 1;
  Region lit_cells_;
  Grid<Vec3> emitted_;
  Grid<Vec3> halo_;
};

}  // namespace troupe::picture
