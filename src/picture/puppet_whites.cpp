#include <algorithm>
#include <cstdlib>
#include <map>

#include "picture/puppet_data.hpp"

namespace troupe::picture {
namespace {

constexpr int half_opaque = 128;
constexpr int tolerance = 44;  // Levels of 255. It lets in soft shading, and keeps out a pale eyelid.

// The commonest colour beneath the resting pupils, so that an eye need not be white.
std::optional<Rgba> colour_beneath(const Image& eyes, const Image& pupils) {
  std::map<int, std::size_t> counts;
  std::size_t on_eyes = 0;
  std::size_t off_eyes = 0;
  std::size_t most = 0;
  Rgba commonest;
  for (int y = 0; y < pupils.height; ++y) {
    for (int x = 0; x < pupils.width; ++x) {
      if (pupils.at(x, y).a < half_opaque) continue;
      const Rgba pixel = eyes.at(x * eyes.width / pupils.width, y * eyes.height / pupils.height);
      ++(pixel.a < half_opaque ? off_eyes : on_eyes);
      if (pixel.a < half_opaque) continue;
      const std::size_t count = ++counts[(pixel.r / 16 * 16 + pixel.g / 16) * 16 + pixel.b / 16];
      if (count <= most) continue;
      most = count;
      commonest = pixel;
    }
  }
  return on_eyes > off_eyes ? std::optional(commonest) : std::nullopt;
}

// It reaches one pixel into what surrounds the colour, or a pale seam would part a pupil from the lashes.
Image patches_of(const Image& eyes, Rgba colour) {
  Image mask = Image::filled(eyes.width, eyes.height, {0, 0, 0, 0});
  for (int y = 0; y < eyes.height; ++y) {
    for (int x = 0; x < eyes.width; ++x) {
      const Rgba pixel = eyes.at(x, y);
      if (pixel.a == 0 || std::max({std::abs(pixel.r - colour.r), std::abs(pixel.g - colour.g),
                                    std::abs(pixel.b - colour.b)}) > tolerance)
        continue;
      for (int row = std::max(y - 1, 0); row < std::min(y + 2, eyes.height); ++row) {
        for (int column = std::max(x - 1, 0); column < std::min(x + 2, eyes.width); ++column) {
          mask.at(column, row).a = eyes.at(column, row).a;
        }
      }
    }
  }
  return mask;
}

}  // namespace

std::vector<Cutout> whites_of(const LayerPictures& eyes, const LayerPictures& pupils, float canvas_width) {
  const auto open = eyes.frames[0].picture;
  if (!open || pupils.pictures.empty()) return {};
  const auto colour =
      colour_beneath(eyes.pictures[*open], pupils.pictures[pupils.frames[0].picture.value_or(0)]);
  if (!colour) return {};
  std::vector<Cutout> whites;
  whites.reserve(eyes.pictures.size());
  for (const Image& picture : eyes.pictures) whites.emplace_back(patches_of(picture, *colour), canvas_width);
  return whites;
}

}  // namespace troupe::picture
