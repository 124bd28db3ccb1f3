#include "haptics/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/maths.hpp"

namespace troupe::haptics {
namespace {

constexpr int lobes = 8;  // On each side.
constexpr int steps_per_lobe = 256;
using Kernel = std::array<double, lobes * steps_per_lobe + 2>;

/// One side of a sinc, under a Hann window.
Kernel make_kernel() {
  Kernel kernel{1};
  for (int i = 1; i < lobes * steps_per_lobe; ++i) {
    const double x = maths::pi * i / steps_per_lobe;
    kernel[i] = maths::sin(x) / x * (0.5 + 0.5 * maths::cos(x / lobes));
  }
  return kernel;
}

}  // namespace

std::vector<std::int16_t> resampled(std::span<const float> samples, int from_hz, int to_hz, double scale) {
  const Kernel kernel = make_kernel();
  // The filter takes some of the band to fall away, so it starts below the limit.
  const double lobe = from_hz > to_hz ? 1.25 * from_hz / to_hz : 1;  // In input samples.
  const auto count = static_cast<std::int64_t>(samples.size());
  std::vector<std::int16_t> out(static_cast<std::size_t>(count * to_hz / from_hz));
  for (std::size_t i = 0; i < out.size(); ++i) {
    const double centre = static_cast<double>(i) * from_hz / to_hz;
    const auto first = static_cast<std::int64_t>(std::max(0.0, std::ceil(centre - lobes * lobe)));
    const auto last = std::min(count - 1, static_cast<std::int64_t>(centre + lobes * lobe));
    double sum = 0;
    for (std::int64_t j = first; j <= last; ++j) {
      const double place = std::abs(static_cast<double>(j) - centre) / lobe * steps_per_lobe;
      const auto step = static_cast<std::size_t>(place);
      sum += samples[j] * maths::lerp(kernel[step], kernel[step + 1], place - static_cast<double>(step));
    }
    out[i] = static_cast<std::int16_t>(std::clamp(std::round(sum / lobe * scale), -32768.0, 32767.0));
  }
  return out;
}

}  // namespace troupe::haptics
