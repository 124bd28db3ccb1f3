#include "picture/glow.hpp"

#include <algorithm>

#include "picture/colour.hpp"

namespace troupe::picture {
namespace {

constexpr int cells_on_longer_side = 200;
constexpr int blur_cells = 2;
constexpr int reach_cells = 2 * blur_cells + 1;

}  // namespace

void Glow::clear(const Image& canvas) {
  cell_pixels_ = std::max(std::max(canvas.width, canvas.height) / cells_on_longer_side, 1);
  const int columns = canvas.width / cell_pixels_ + 1;
  const int rows = canvas.height / cell_pixels_ + 1;
  emitted_.reset(columns, rows);
  lit_cells_ = {columns, rows, 0, 0};
}

void Glow::emit(int x, int y, Vec3 light) {
  const int column = x / cell_pixels_;
  const int row = y / cell_pixels_;
  emitted_.at(column, row) += light;
  lit_cells_ = {std::min(lit_cells_.left, column), std::min(lit_cells_.top, row),
                std::max(lit_cells_.right, column + 1), std::max(lit_cells_.bottom, row + 1)};
}

void Glow::shine(float strength, Image& canvas) {
  if (!(strength > 0) || lit_cells_.right == 0) return;
  const Region cells{lit_cells_.left - reach_cells, lit_cells_.top - reach_cells,
                     lit_cells_.right + reach_cells, lit_cells_.bottom + reach_cells};
  const float scale = 1 / static_cast<float>(cell_pixels_);
  halo_.reset(cells.right - cells.left, cells.bottom - cells.top);
  for (int y = lit_cells_.top; y < lit_cells_.bottom; ++y) {
    for (int x = lit_cells_.left; x < lit_cells_.right; ++x) {
      halo_.at(x - cells.left, y - cells.top) = emitted_.at(x, y) * (strength * scale * scale);
    }
  }
  halo_.blur(blur_cells);

  const Srgb& srgb = Srgb::tables();
  const Vec2 origin{static_cast<float>(cells.left), static_cast<float>(cells.top)};
  const int right = std::min(cells.right * cell_pixels_, canvas.width);
  const int bottom = std::min(cells.bottom * cell_pixels_, canvas.height);
  for (int y = std::max(cells.top * cell_pixels_, 0); y < bottom; ++y) {
    for (int x = std::max(cells.left * cell_pixels_, 0); x < right; ++x) {
      const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      const Vec3 halo = saturated(halo_.sample(centre * scale - origin));
      Rgba& pixel = canvas.at(x, y);
      const Vec3 beneath = srgb.light(pixel);
      // Veiling what is beneath lets a coloured halo show against a pale backdrop.
      pixel = srgb.pixel(halo + beneath * (1 - std::max({halo.x, halo.y, halo.z})),
                         static_cast<float>(pixel.a) / 255);
    }
  }
}

}  // namespace troupe::picture
