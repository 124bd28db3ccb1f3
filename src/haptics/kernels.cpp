#include "haptics/kernels.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "haptics/kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::haptics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, kernel_width> floats;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value) {
  return hn::Set(floats, value);
}

/// a + b x² + c x⁴ + d x⁶
HWY_INLINE Floats even_polynomial(Floats x, float a, float b, float c, float d) {
  const Floats square = hn::Mul(x, x);
  return hn::MulAdd(hn::MulAdd(hn::MulAdd(all(d), square, all(c)), square, all(b)), square, all(a));
}

/// From 0 at 0 to 1 at 1, where it arrives level and with no bend.
HWY_INLINE Floats smooth_edge(Floats distance) {
  const Floats x = hn::Min(distance, all(1));
  return hn::Mul(x, even_polynomial(x, 15.0F / 8, -10.0F / 8, 3.0F / 8, 0));
}

/// `ramp` runs from 0 to 1 in the first half of a cycle, and from −1 to 0 in the second. `edge` is the part
/// of a cycle that a jump takes, doubled.
HWY_INLINE Floats wave_at(Form form, Floats ramp, float edge) {
  const Floats to_jump = hn::Sub(all(1), hn::Abs(ramp));
  const Floats triangle = hn::Mul(all(2), hn::Min(hn::Abs(ramp), to_jump));
  switch (form) {
    case Form::sine:
      return hn::Mul(triangle, even_polynomial(triangle, 1.570791F, -0.645893F, 0.079434F, -0.004333F));
    case Form::square: return smooth_edge(hn::Mul(triangle, all(1 / edge)));
    case Form::triangle: {
      // The integral of the smooth edge rounds the corner.
      const Floats to_corner = hn::Sub(all(1), triangle);
      const Floats x = hn::Min(hn::Mul(to_corner, all(1 / edge)), all(1));
      const Floats round =
          hn::Mul(all(edge), even_polynomial(x, 5.0F / 16, 15.0F / 16, -5.0F / 16, 1.0F / 16));
      return hn::Sub(all(1), hn::Max(to_corner, round));
    }
    case Form::sawtooth_up: return hn::Sub(smooth_edge(hn::Mul(to_jump, all(2 / edge))), to_jump);
    case Form::sawtooth_down: break;
  }
  return hn::Sub(to_jump, smooth_edge(hn::Mul(to_jump, all(2 / edge))));
}

}  // namespace

void add_oscillators(std::span<const Oscillator> oscillators, std::size_t length, std::size_t rounding,
                     float* out) {
  const Floats lanes = hn::Iota(floats, 0);
  for (const Oscillator& each : oscillators) {
    const float edge = std::clamp(2 * each.step * static_cast<float>(rounding), 1e-6F, 1.0F);
    Floats index = lanes;
    for (std::size_t i = 0; i < length; i += hn::Lanes(floats)) {
      const Floats phase = hn::MulAdd(index, all(each.step), all(each.phase));
      const Floats cycles = hn::ConvertTo(
          floats, hn::ConvertTo(hn::RebindToSigned<decltype(floats)>(), hn::Add(phase, all(0.5F))));
      const Floats ramp = hn::Mul(all(2), hn::Sub(phase, cycles));
      // Each form is odd, so its first half serves for both.
      const Floats wave = hn::Xor(wave_at(each.form, ramp, edge), hn::And(ramp, hn::SignBit(floats)));
      const Floats level = hn::MulAdd(index, all(each.level_step), all(each.level));
      float* samples = out + each.offset + i;
      hn::StoreU(hn::MulAdd(wave, level, hn::LoadU(floats, samples)), floats, samples);
      index = hn::Add(index, all(static_cast<float>(hn::Lanes(floats))));
    }
  }
}

}  // namespace troupe::haptics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::haptics {

HWY_EXPORT(add_oscillators);

void add_oscillators(std::span<const Oscillator> oscillators, std::size_t length, std::size_t rounding,
                     float* out) {
  HWY_DYNAMIC_DISPATCH(add_oscillators)(oscillators, length, rounding, out);
}

}  // namespace troupe::haptics
#endif
