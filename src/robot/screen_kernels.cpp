#include "robot/screen_kernels.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "robot/screen_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::robot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void shade(Plane& plane, PixelBox box, const HotSpot& hot_spot) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
  const auto [u, v] = hot_spot;

  for (int x = box.first.x; x <= box.last.x; x += static_cast<int>(hn::Lanes(floats))) {
    const auto xs = hn::Iota(floats, static_cast<float>(x));
    const auto u_at_top = xs * hn::Set(floats, u.per_x) + hn::Set(floats, u.at_origin);
    const auto v_at_top = xs * hn::Set(floats, v.per_x) + hn::Set(floats, v.at_origin);
    auto ys = hn::Set(floats, static_cast<float>(box.first.y));
    for (int y = box.first.y; y <= box.last.y; ++y) {
      const auto us = u_at_top + ys * hn::Set(floats, u.per_y);
      const auto vs = v_at_top + ys * hn::Set(floats, v.per_y);
      const auto base = hn::Max(hn::Set(floats, 1) - (us * us + vs * vs), hn::Zero(floats));
      const auto square = base * base;
      const auto level = hn::ConvertTo(ints, square * square * hn::Set(floats, 255) + hn::Set(floats, 0.5F));
      std::uint8_t* pixels = plane.row(y) + x;
      hn::StoreU(hn::DemoteTo(bytes, level) & hn::LoadU(bytes, pixels), bytes, pixels);  // Each is 0 or 255.
      ys += hn::Set(floats, 1);
    }
  }
}

template <class Words>
HWY_INLINE hn::Vec<Words> sum_of_three(Words words, const std::uint8_t* middle) {
  const hn::Rebind<std::uint8_t, Words> bytes;
  return hn::PromoteTo(words, hn::LoadU(bytes, middle - 1)) + hn::PromoteTo(words, hn::LoadU(bytes, middle)) +
         hn::PromoteTo(words, hn::LoadU(bytes, middle + 1));
}

void blur_and_merge(const Plane& plane, PixelBox box, float lightness, Brightness& out) {
  const hn::CappedTag<std::uint16_t, 32> words;
  const hn::RebindToSigned<decltype(words)> signed_words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const auto lanes = static_cast<int>(hn::Lanes(words));
  const auto ninth = hn::Set(words, 65536 / 9 + 1);
  const auto gain =
      hn::Set(words, static_cast<std::uint16_t>(std::min(std::ceil(lightness * 65536), 65535.0F)));

  for (int left = box.first.x; left <= box.last.x; left += lanes) {
    const int x = std::min(left, screen_width - lanes);  // Merging a pixel twice is harmless.
    auto above = sum_of_three(words, plane.row(box.first.y - 1) + x);
    auto level = sum_of_three(words, plane.row(box.first.y) + x);
    for (int y = box.first.y; y <= box.last.y; ++y) {
      const auto below = sum_of_three(words, plane.row(y + 1) + x);
      const auto mean = hn::MulHigh(above + level + below + hn::Set(words, 4), ninth);
      const auto lit = hn::ShiftRight<8>(hn::MulHigh(hn::ShiftLeft<8>(mean), gain) + hn::Set(words, 128));
      std::uint8_t* pixels = out.data() + std::ptrdiff_t{y} * screen_width + x;
      const auto merged =
          hn::Max(hn::DemoteTo(bytes, hn::BitCast(signed_words, lit)), hn::LoadU(bytes, pixels));
      hn::StoreU(merged, bytes, pixels);
      above = level;
      level = below;
    }
  }
}

// From here on a lane is one pixel, with red in its low byte.
using Pixels = hn::ScalableTag<std::uint32_t>;
using OnePixel = hn::CappedTag<std::uint32_t, 1>;

template <class D>
HWY_INLINE hn::Vec<D> load(D d, const Rgba* pixels) {
  return hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(pixels));
}

// Stores opaque pixels, cut to the panel's 5, 6 and 5 bits.
template <class D, class V>
HWY_INLINE void store(D d, V pixels, Rgba* out) {
  hn::StoreU((pixels & hn::Set(d, 0xf8fcf8)) | hn::Set(d, 0xff000000), d,
             reinterpret_cast<std::uint32_t*>(out));
}

template <int Index, class D, class V>
HWY_INLINE V channel(D d, V pixels) {
  return hn::ShiftRight<8 * Index>(pixels) & hn::Set(d, 255);
}

template <class V>
HWY_INLINE V pack(V r, V g, V b) {
  return r | hn::ShiftLeft<8>(g) | hn::ShiftLeft<16>(b);
}

template <class D, class V>
HWY_INLINE V scaled(D d, V level, std::uint32_t gain) {
  return hn::ShiftRight<Gains::fraction_bits>(level * hn::Set(d, gain) + hn::Set(d, Gains::unity / 2));
}

// The nearest whole number to `value` / 255, for any product of two bytes.
template <class D, class V>
HWY_INLINE V over_255(D d, V value) {
  const V raised = value + hn::Set(d, 128);
  return hn::ShiftRight<8>(raised + hn::ShiftRight<8>(raised));
}

template <class D, class V>
HWY_INLINE V blend(D d, V back, V front, V alpha) {
  return over_255(d, front * alpha + back * (hn::Set(d, 255) - alpha));
}

template <class D>
HWY_INLINE void paint_level_lanes(D d, const std::uint8_t* levels, const std::uint8_t* noise, Gains gains,
                                  bool over, Rgba* out) {
  const hn::Rebind<std::uint8_t, D> bytes;
  const auto clean = hn::PromoteTo(d, hn::LoadU(bytes, levels));
  const auto noisy = hn::ShiftRight<noise_bits>(clean * hn::PromoteTo(d, hn::LoadU(bytes, noise)));
  const auto level = hn::Min(noisy, hn::Set(d, 255));
  const auto colour = pack(scaled(d, level, gains.r), scaled(d, level, gains.g), scaled(d, level, gains.b));
  store(d, over ? hn::IfThenElse(level == hn::Zero(d), load(d, out), colour) : colour, out);
}

void paint_levels(const std::uint8_t* levels, const std::uint8_t* noise, std::size_t count, Gains gains,
                  bool over, Rgba* out) {
  const std::size_t lanes = hn::Lanes(Pixels());
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes)
    paint_level_lanes(Pixels(), levels + i, noise + i, gains, over, out + i);
  for (; i < count; ++i) paint_level_lanes(OnePixel(), levels + i, noise + i, gains, over, out + i);
}

template <class D>
HWY_INLINE void paint_sprite_lanes(D d, const Rgba* pixels, const SpriteStyle& style, Rgba* out) {
  const auto front = load(d, pixels);
  const auto back = load(d, out);
  auto r = channel<0>(d, front);
  auto g = channel<1>(d, front);
  auto b = channel<2>(d, front);
  const auto black = (r | g | b) == hn::Zero(d);
  if (style.grey) {  // The weights are those of BT.601.
    r = g = b =
        hn::ShiftRight<8>(r * hn::Set(d, 77) + g * hn::Set(d, 150) + b * hn::Set(d, 29) + hn::Set(d, 128));
  }
  r = scaled(d, r, style.gains.r);
  g = scaled(d, g, style.gains.g);
  b = scaled(d, b, style.gains.b);
  if (style.black_is_clear) {
    store(d, hn::IfThenElse(black, back, pack(r, g, b)), out);
    return;
  }
  const auto alpha = over_255(d, channel<3>(d, front) * hn::Set(d, style.opacity));
  store(d,
        pack(blend(d, channel<0>(d, back), r, alpha), blend(d, channel<1>(d, back), g, alpha),
             blend(d, channel<2>(d, back), b, alpha)),
        out);
}

void paint_sprite_row(const Rgba* pixels, std::size_t count, const SpriteStyle& style, Rgba* out) {
  const std::size_t lanes = hn::Lanes(Pixels());
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) paint_sprite_lanes(Pixels(), pixels + i, style, out + i);
  for (; i < count; ++i) paint_sprite_lanes(OnePixel(), pixels + i, style, out + i);
}

}  // namespace
}  // namespace troupe::robot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::robot {

HWY_EXPORT(shade);
HWY_EXPORT(blur_and_merge);
HWY_EXPORT(paint_levels);
HWY_EXPORT(paint_sprite_row);

void shade(Plane& plane, PixelBox box, const HotSpot& hot_spot) {
  HWY_DYNAMIC_DISPATCH(shade)(plane, box, hot_spot);
}

void blur_and_merge(const Plane& plane, PixelBox box, float lightness, Brightness& out) {
  HWY_DYNAMIC_DISPATCH(blur_and_merge)(plane, box, lightness, out);
}

void paint_levels(const std::uint8_t* levels, const std::uint8_t* noise, std::size_t count, Gains gains,
                  bool over, Rgba* out) {
  HWY_DYNAMIC_DISPATCH(paint_levels)(levels, noise, count, gains, over, out);
}

void paint_sprite_row(const Rgba* pixels, std::size_t count, const SpriteStyle& style, Rgba* out) {
  HWY_DYNAMIC_DISPATCH(paint_sprite_row)(pixels, count, style, out);
}

}  // namespace troupe::robot
#endif
