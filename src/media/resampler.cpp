#include "media/resampler.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"

namespace troupe::media {
namespace {

constexpr int zero_crossings = 24;  // On each side.
constexpr int fractions = 256;      // Weights between two of these are interpolated.
constexpr double passband = 0.9;    // Of the lower rate's Nyquist frequency, at half amplitude.

double bandwidth(int from_hz, int to_hz) {
  return passband * std::min(1.0, static_cast<double>(to_hz) / from_hz);
}

double sinc(double x) {
  return x == 0 ? 1 : maths::sin(maths::pi * x) / (maths::pi * x);
}

// `x` is −1..1.
double blackman(double x) {
  return 0.42 + 0.5 * maths::cos(maths::pi * x) + 0.08 * maths::cos(2 * maths::pi * x);
}

}  // namespace

Resampler::Resampler(int from_hz, int to_hz)
    : from_hz_(from_hz),
      to_hz_(to_hz),
      reach_(static_cast<std::int64_t>(std::ceil(zero_crossings / bandwidth(from_hz, to_hz)))),
      window_(reach_ - 1) {
  if (from_hz == to_hz) return;
  const double band = bandwidth(from_hz, to_hz);
  for (int fraction = 0; fraction <= fractions; ++fraction) {
    for (std::int64_t tap = 1 - reach_; tap <= reach_; ++tap) {
      const double distance = static_cast<double>(tap) - static_cast<double>(fraction) / fractions;
      weights_.push_back(static_cast<float>(band * sinc(band * distance) *
                                            blackman(distance / static_cast<double>(reach_))));
    }
  }
}

void Resampler::feed(std::span<const Stereo> in, std::vector<Stereo>& out) {
  if (from_hz_ == to_hz_) {
    out.insert(out.end(), in.begin(), in.end());
    return;
  }
  window_.insert(window_.end(), in.begin(), in.end());
  if (in.empty()) window_.resize(window_.size() + reach_);

  const auto first_tap = [&] { return produced_ * from_hz_ / to_hz_ - dropped_; };
  for (; first_tap() + 2 * reach_ <= std::ssize(window_); ++produced_) {
    const double fraction = static_cast<double>(produced_ * from_hz_ % to_hz_) / static_cast<double>(to_hz_);
    out.push_back(filter(&window_[first_tap()], fraction));
  }
  const std::int64_t used = std::min<std::int64_t>(first_tap(), std::ssize(window_));
  window_.erase(window_.begin(), window_.begin() + used);
  dropped_ += used;
}

Stereo Resampler::filter(const Stereo* taps, double fraction) const {
  const auto row = static_cast<std::int64_t>(fraction * fractions);
  const auto between = static_cast<float>(fraction * fractions - static_cast<double>(row));
  const float* before = &weights_[row * 2 * reach_];
  const float* after = before + 2 * reach_;
  Stereo sum;
  for (std::int64_t i = 0; i < 2 * reach_; ++i) {
    const float weight = maths::lerp(before[i], after[i], between);
    sum.left += weight * taps[i].left;
    sum.right += weight * taps[i].right;
  }
  return sum;
}

}  // namespace troupe::media
