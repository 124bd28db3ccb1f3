#include "picture/puppet_cutout.hpp"

#include <algorithm>
#include <array>

namespace troupe::picture {
namespace {

constexpr float widest_texels = 3;

Image box_halved(const Image& image) {
  Image half = Image::filled((image.width + 1) / 2, (image.height + 1) / 2);
  const Srgb& srgb = Srgb::tables();
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      Colour sum;
      for (const int row : {2 * y, std::min(2 * y + 1, image.height - 1)}) {
        sum = sum + srgb.colour(image.at(2 * x, row)) +
              srgb.colour(image.at(std::min(2 * x + 1, image.width - 1), row));
      }
      half.at(x, y) = srgb.pixel(sum * 0.25F);
    }
  }
  return half;
}

// The texels of one row or column that a span covers, and by how much.
struct Taps {
  Taps(float centre, float width, int size) {
    const float from = within(centre, -widest_texels, static_cast<float>(size) + widest_texels) - width / 2;
    const int first = floor_to_int(from);
    count = std::min(floor_to_int(from + width) - first + 1, static_cast<int>(index.size()));
    for (int i = 0; i < count; ++i) {
      const auto edge = static_cast<float>(first + i);
      index[i] = std::clamp(first + i, 0, size - 1);
      cover[i] = std::min(edge + 1, from + width) - std::max(edge, from);
    }
  }

  int count = 0;
  std::array<int, 4> index{};
  std::array<float, 4> cover{};
};

Vec2 point(int x, int y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

}  // namespace

Cutout::Cutout(const Image& picture, float canvas_width)
    : texel_(canvas_width / static_cast<float>(picture.width)) {
  int left = picture.width;
  int top = picture.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < picture.height; ++y) {
    const Rgba* row = &picture.at(0, y);
    int first = 0;
    while (first < picture.width && row[first].a == 0) ++first;
    if (first == picture.width) continue;
    int end = picture.width;
    while (row[end - 1].a == 0) --end;
    left = std::min(left, first);
    right = std::max(right, end);
    top = std::min(top, y);
    bottom = y + 1;
  }
  if (right == 0) return;

  bounds_ = {point(left, top), point(right, bottom)};
  reach_ = {
      point(left == 0 ? -picture.width : left, top == 0 ? -picture.height : top),
      point(right == picture.width ? 2 * right : right, bottom == picture.height ? 2 * bottom : bottom)};
  Image trimmed = Image::filled(right - left, bottom - top);
  for (int y = top; y < bottom; ++y)
    std::copy_n(&picture.at(left, y), trimmed.width, &trimmed.at(0, y - top));
  levels_.push_back(std::move(trimmed));
  while (levels_.back().pixels.size() > 1) levels_.push_back(box_halved(levels_.back()));
}

Colour Cutout::sample(Vec2 centre, float width) const {
  centre = centre * (1 / texel_);
  width = std::max(width / texel_, 1.0F);
  const Rectangle covered{
      {std::max(centre.x - width / 2, reach_.low.x), std::max(centre.y - width / 2, reach_.low.y)},
      {std::min(centre.x + width / 2, reach_.high.x), std::min(centre.y + width / 2, reach_.high.y)}};
  const Vec2 size = covered.size();
  if (empty() || !(size.x > 0 && size.y > 0)) return {};

  std::size_t level = 0;
  float shrink = 1;
  for (; width * shrink > widest_texels && level + 1 < levels_.size(); ++level) shrink /= 2;
  const Image& image = levels_[level];
  const Vec2 place = (covered.centre() - bounds_.low) * shrink;
  const Vec2 span{std::min(size.x * shrink, widest_texels), std::min(size.y * shrink, widest_texels)};
  const Taps columns(place.x, span.x, image.width);
  const Taps rows(place.y, span.y, image.height);
  const float share = saturated(size.x * size.y / (width * width));

  const Srgb& srgb = Srgb::tables();
  const Rgba corner = image.at(columns.index[0], rows.index[0]);
  bool flat = true;
  for (int j = 0; j < rows.count; ++j) {
    for (int i = 0; i < columns.count; ++i) flat &= image.at(columns.index[i], rows.index[j]) == corner;
  }
  if (flat) return srgb.colour(corner) * share;

  Colour sum;
  for (int j = 0; j < rows.count; ++j) {
    for (int i = 0; i < columns.count; ++i) {
      sum = sum + srgb.colour(image.at(columns.index[i], rows.index[j])) * (columns.cover[i] * rows.cover[j]);
    }
  }
  return sum * (share / (span.x * span.y));
}

}  // namespace troupe::picture
