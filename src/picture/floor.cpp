#include "picture/floor.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace troupe::picture {
namespace {

constexpr int shadow_cells = 128;
constexpr float cell_mm = 2.2F;
constexpr float shadow_side_mm = shadow_cells * cell_mm;
constexpr float ceiling_mm = 200;  // Nearness, seen from beneath, is the distance below this.

constexpr float dot_spacing_mm = 24;
constexpr float dot_radius_mm = 1.25F;
constexpr float dot_darkness = 0.2F;

constexpr float pool_radius_mm = 340;  // Of the light on the floor.
constexpr float backdrop_tone = 0.875F;

// From 0 in the deepest shadow to 1 in the middle of the pool of light. The channels step together, so the
// bands of a gradient do not differ in hue.
Rgba colour_of(float tone) {
  const int red = static_cast<int>(mix(40.5F, 252.5F, saturated(tone)));
  return {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(red - 9),
          static_cast<std::uint8_t>(red - 19)};
}

// One row of pixels, as it lies on the floor.
struct Row {
  Vec2 first;
  Vec2 across;  // From one pixel to the next.
  Vec2 down;
};

Vec2 from_nearest_dot(Vec2 place) {
  const auto rest = [](float mm) {
    return mm - dot_spacing_mm * static_cast<float>(floor_to_int(mm * (1 / dot_spacing_mm) + 0.5F));
  };
  return {rest(place.x), rest(place.y)};
}

// How much of a pixel is covered by a dot at this offset.
float dot_coverage(Vec2 offset, const Row& row) {
  const Vec2 away = normalised(offset);
  const float width = length(Vec2{dot(away, row.across), dot(away, row.down)});
  if (width == 0) return 1;
  // A dot smaller than the pixel grows faint instead of flickering.
  return saturated(0.5F + (dot_radius_mm - length(offset)) / width) * saturated(2 * dot_radius_mm / width);
}

[[gnu::flatten]] void draw_row(const Row& row, Vec2 pattern_shift, const FloorShadow& shadow,
                               std::span<Rgba> pixels) {
  const float pixel_mm = length(row.across);
  const float dot_reach_mm = dot_radius_mm + length(row.down) / 2;
  float clear_mm = 0;  // How far on the row is known to meet no dot.
  for (std::size_t x = 0; x < pixels.size(); ++x, clear_mm -= pixel_mm) {
    const Vec2 place = row.first + row.across * static_cast<float>(x);
    const float nearness = 1 - dot(place, place) * (1 / (pool_radius_mm * pool_radius_mm));
    if (!(nearness > 0)) continue;
    const float pool = nearness * nearness;
    float tone = mix(backdrop_tone, 1.0F, pool) * (1 - shadow.darkness(place));
    if (clear_mm <= 0) {
      const Vec2 offset = from_nearest_dot(place + pattern_shift);
      clear_mm = length(offset) - dot_reach_mm;
      if (clear_mm < 0) tone *= 1 - dot_coverage(offset, row) * dot_darkness * pool;
    }
    pixels[x] = colour_of(tone);
  }
}

}  // namespace

struct FloorShadow::Layer {
  float reach_mm;  // A surface at this height casts nothing.
  int blur_cells;
  float darkness;
};

void FloorShadow::cast(const Model& model, Vec2 centre, Vec3 towards_lamp) {
  scene_.assemble(model);
  corner_ = centre - Vec2{shadow_side_mm, shadow_side_mm} * 0.5F;
  darkness_.reset(shadow_cells, shadow_cells);
  find_heights({0, 0, 1});
  add({.reach_mm = 7, .blur_cells = 1, .darkness = 0.95F});
  add({.reach_mm = 60, .blur_cells = 4, .darkness = 0.55F});
  find_heights(towards_lamp);
  add({.reach_mm = 45, .blur_cells = 1, .darkness = 0.2F});
  add({.reach_mm = ceiling_mm, .blur_cells = 3, .darkness = 0.28F});
}

// Looks up at the source from beneath the floor, and so finds the lowest surface in its way.
void FloorShadow::find_heights(Vec3 towards_source) {
  const auto along = [](Vec3 gradient, float start) {
    return Plane{gradient * (1 / cell_mm), -start / cell_mm};
  };
  view_.project(scene_, {.width = shadow_cells,
                         .height = shadow_cells,
                         .x = along({1, 0, -towards_source.x / towards_source.z}, corner_.x),
                         .y = along({0, 1, -towards_source.y / towards_source.z}, corner_.y),
                         .z = {{0, 0, -1}, ceiling_mm}});
  samples_.clear(view_.bounds());
  view_.draw_solids(samples_);
}

void FloorShadow::add(const Layer& layer) {
  layer_.reset(shadow_cells, shadow_cells);
  const Region& region = samples_.region;
  const float fade_per_mm = 1 / layer.reach_mm;
  for (int y = region.top; y < region.bottom; ++y) {
    for (int x = region.left; x < region.right; ++x) {
      const float* nearness = &samples_.nearness[samples_.first(x, y)];
      float sum = 0;
      for (std::size_t i = 0; i < samples_per_pixel; ++i)
        sum += saturated(1 - (ceiling_mm - nearness[i]) * fade_per_mm);
      layer_.at(x, y) = sum * (layer.darkness / samples_per_pixel);
    }
  }
  layer_.blur(layer.blur_cells);
  for (int y = 0; y < shadow_cells; ++y) {
    for (int x = 0; x < shadow_cells; ++x)
      darkness_.at(x, y) = mix(darkness_.at(x, y), 1.0F, layer_.at(x, y));
  }
}

float FloorShadow::darkness(Vec2 place) const {
  const Vec2 cell = (place - corner_) * (1 / cell_mm);
  const bool inside = cell.x > 0 && cell.y > 0 && cell.x < shadow_cells && cell.y < shadow_cells;
  return inside ? darkness_.sample(cell) : 0;
}

void draw_floor(const Camera& camera, CameraTarget origin, const FloorShadow& shadow, Image& canvas) {
  std::fill(canvas.pixels.begin(), canvas.pixels.end(), colour_of(backdrop_tone));
  const std::optional<Lens> lens = lens_of(camera, canvas.height);
  if (!lens) return;
  const Vec2 pattern_shift{static_cast<float>(std::fmod(origin.x_mm, dot_spacing_mm)),
                           static_cast<float>(std::fmod(origin.y_mm, dot_spacing_mm))};

  for (int y = 0; y < canvas.height; ++y) {
    const Vec3 ray =
        lens->forward * lens->focal_length + lens->down * (static_cast<float>(2 * y + 1 - canvas.height) / 2);
    if (ray.z >= 0) continue;
    const auto on_floor = [](Vec3 a) { return Vec2{a.x, a.y}; };
    const float reach = -camera.position.z / ray.z;
    const Row row{.first = on_floor(camera.position +
                                    (ray + lens->right * (static_cast<float>(1 - canvas.width) / 2)) * reach),
                  .across = on_floor(lens->right * reach),
                  .down = on_floor((lens->down - ray * (lens->down.z / ray.z)) * reach)};
    draw_row(row, pattern_shift, shadow, {&canvas.at(0, y), static_cast<std::size_t>(canvas.width)});
  }
}

}  // namespace troupe::picture
