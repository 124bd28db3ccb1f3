#pragma once

#include <array>
#include <cstdint>

#include "base/vectors.hpp"
#include "picture/model.hpp"
#include "troupe/base/image.hpp"

namespace troupe::picture {

/// Linear light that has been multiplied by its alpha, so that it can be filtered and layered.
struct Colour {
  Vec3 light;
  float alpha = 0;

  friend constexpr Colour operator+(Colour a, Colour b) { return {a.light + b.light, a.alpha + b.alpha}; }
  friend constexpr Colour operator-(Colour a, Colour b) { return {a.light - b.light, a.alpha - b.alpha}; }
  friend constexpr Colour operator*(Colour a, float n) { return {a.light * n, a.alpha * n}; }
};

/// The linear light of an sRGB level in 0..1.
float linear_light(float level);

/// Converts pixels by table. Every opaque pixel survives the trip there and back.
class Srgb {
 public:
  static const Srgb& tables();

  [[nodiscard]] Vec3 light(Rgba pixel) const { return {light_[pixel.r], light_[pixel.g], light_[pixel.b]}; }

  [[nodiscard]] Colour colour(Rgba pixel) const {
    const float alpha = static_cast<float>(pixel.a) / 255;
    return {light(pixel) * alpha, alpha};
  }

  [[nodiscard]] Rgba pixel(Vec3 light, float alpha = 1) const {
    return {level(light.x), level(light.y), level(light.z), static_cast<std::uint8_t>(nearest(alpha, 255))};
  }

  [[nodiscard]] Rgba pixel(Colour colour) const {
    return pixel(colour.alpha > 0 ? colour.light * (1 / colour.alpha) : Vec3{}, colour.alpha);
  }

 private:
  static constexpr int steps = 8191;

  Srgb();

  static int nearest(float part, int whole) {
    return floor_to_int(saturated(part) * static_cast<float>(whole) + 0.5F);
  }
  [[nodiscard]] std::uint8_t level(float light) const { return levels_[nearest(light, steps)]; }

  std::array<float, 256> light_{};
  std::array<std::uint8_t, steps + 1> levels_{};
};

/// Whether the size is positive and matches the number of pixels.
inline bool has_pixels(const Image& image) {
  return image.width > 0 && image.height > 0 &&
         image.pixels.size() ==
             static_cast<std::uint64_t>(image.width) * static_cast<std::uint64_t>(image.height);
}

}  // namespace troupe::picture
