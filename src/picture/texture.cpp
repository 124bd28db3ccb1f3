#include "picture/texture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::picture {

// Outside the unnamed namespace, so that `mix` finds them.
static Texel operator+(Texel a, Texel b) {
  return {a.light + b.light, a.alpha + b.alpha};
}
static Texel operator-(Texel a, Texel b) {
  return {a.light - b.light, a.alpha - b.alpha};
}
static Texel operator*(Texel a, float n) {
  return {a.light * n, a.alpha * n};
}

namespace {

constexpr float farthest = 1e9F;  // In texels. It fits an int.

Texel texel_of(const Srgb& srgb, Rgba pixel) {
  return {srgb.light(pixel), static_cast<float>(pixel.a) * (1.0F / 255)};
}

int wrapped(int index, int size, Texture::Wrap wrap) {
  if (index >= 0 && index < size) return index;
  if (wrap == Texture::Wrap::clamp) return std::clamp(index, 0, size - 1);
  const int period = wrap == Texture::Wrap::mirror ? 2 * size : size;
  const int phase = (index % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

[[gnu::flatten]] Texel bilinear(const Image& image, Texture::Sampling sampling, Vec2 uv) {
  const float x = within(uv.x * static_cast<float>(image.width) - 0.5F, -farthest, farthest);
  const float y = within(uv.y * static_cast<float>(image.height) - 0.5F, -farthest, farthest);
  const int column = floor_to_int(x);
  const int row = floor_to_int(y);
  const int left = wrapped(column, image.width, sampling.across);
  const int right = wrapped(column + 1, image.width, sampling.across);
  const Srgb& srgb = Srgb::tables();
  const auto along = [&](int line) {
    const Rgba* pixels = &image.at(0, wrapped(line, image.height, sampling.down));
    return mix(texel_of(srgb, pixels[left]), texel_of(srgb, pixels[right]), x - static_cast<float>(column));
  };
  return mix(along(row), along(row + 1), y - static_cast<float>(row));
}

// Moves a coordinate to the centre of its texel, except within one pixel of the edge, which stays smooth.
float squared_off(float coordinate, int texels, float pixel_size) {
  const auto size = static_cast<float>(texels);
  const float place = within(coordinate * size, -farthest, farthest);
  const auto edge = static_cast<float>(floor_to_int(place + 0.5F));
  return (edge + within((place - edge) / std::max(pixel_size, 1e-3F), -0.5F, 0.5F)) / size;
}

Image halved(const Image& image) {
  Image half = Image::filled((image.width + 1) / 2, (image.height + 1) / 2);
  const Srgb& srgb = Srgb::tables();
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const Vec2 centre{(static_cast<float>(x) + 0.5F) / static_cast<float>(half.width),
                        (static_cast<float>(y) + 0.5F) / static_cast<float>(half.height)};
      const Texel mean = bilinear(image, {Texture::Wrap::clamp, Texture::Wrap::clamp}, centre);
      half.at(x, y) = srgb.pixel(mean.light, mean.alpha);
    }
  }
  return half;
}

}  // namespace

Texture::Texture(Image image, Wrap wrap) : sampling_{wrap, wrap} {
  std::vector<Image> levels;
  levels.push_back(has_pixels(image) ? std::move(image) : Image::filled(1, 1));
  while (levels.back().pixels.size() > 1) levels.push_back(halved(levels.back()));
  levels_ = std::make_shared<const std::vector<Image>>(std::move(levels));
}

Texture Texture::with(Sampling sampling) const {
  Texture copy = *this;
  copy.sampling_ = sampling;
  return copy;
}

// Two taps along the footprint's longer side keep a slanting surface sharp.
Texel filtered(const Texture& texture, const Footprint& footprint) {
  const std::vector<Image>& levels = texture.levels();
  const auto texels_in = [&](Vec2 step) {
    return length(
        Vec2{step.x * static_cast<float>(levels[0].width), step.y * static_cast<float>(levels[0].height)});
  };
  const float across = texels_in(footprint.across);
  const float down = texels_in(footprint.down);
  const float longest = std::max(across, down);
  const Texture::Sampling sampling = texture.sampling();
  if (longest <= 1 && sampling.blocky) {
    return bilinear(levels[0], sampling,
                    {squared_off(footprint.centre.x, levels[0].width, longest),
                     squared_off(footprint.centre.y, levels[0].height, longest)});
  }
  if (longest <= 1) return bilinear(levels[0], sampling, footprint.centre);

  const Vec2 reach = (across > down ? footprint.across : footprint.down) * (saturated(longest - 1) / 4);
  const auto taps = [&](const Image& level) {
    return mix(bilinear(level, sampling, footprint.centre - reach),
               bilinear(level, sampling, footprint.centre + reach), 0.5F);
  };
  const float depth = within(std::log2(longest) - 1, 0, static_cast<float>(levels.size() - 1));
  const auto finer = static_cast<std::size_t>(depth);
  const float part = depth - static_cast<float>(finer);
  return part > 0 ? mix(taps(levels[finer]), taps(levels[finer + 1]), part) : taps(levels[finer]);
}

}  // namespace troupe::picture
