#include "haptics/bands.hpp"

#include <algorithm>
#include <cmath>
#include <kissfft/kissfft.hh>

#include "base/maths.hpp"

namespace troupe::haptics {
namespace {

/// The longest of 6 ms or less that suits the transform.
std::size_t hop_for(int rate_hz) {
  const auto most = static_cast<std::size_t>(rate_hz) * 6 / 1000;
  std::size_t hop = 4;
  while (hop * 2 <= most) hop *= 2;
  return hop * 3 / 2 <= most ? hop * 3 / 2 : hop;
}

}  // namespace

struct BandAnalyser::Transform : kissfft<float> {
  using kissfft::kissfft;
};

float amplitude_of(const Bands& bands) {
  float power = 0;
  for (const float band : bands) power += band * band;
  return std::sqrt(power);
}

BandAnalyser::BandAnalyser(int rate_hz)
    : rate_hz_(rate_hz),
      window_(4 * hop_for(rate_hz)),
      recent_(window_.size()),
      windowed_(window_.size()),
      spectrum_(window_.size() / 2),
      transform_(std::make_unique<Transform>(spectrum_.size(), false)) {
  const auto size = static_cast<double>(window_.size());
  for (std::size_t i = 0; i < window_.size(); ++i) {
    const double hann = 0.5 - 0.5 * maths::cos(2 * maths::pi * static_cast<double>(i) / size);
    window_[i] = static_cast<float>(hann * 4 / std::sqrt(1.5) / size);
  }
  const double bin_hz = rate_hz / size;
  const std::size_t top = std::min(spectrum_.size(), static_cast<std::size_t>(18'000 / bin_hz));
  for (edges_ = {1}; edges_.back() < top && edges_.size() <= sharpness_.size();) {
    const std::size_t first = edges_.back();
    const std::size_t end = std::clamp(first * 119 / 100, first + 1, top);
    const double hz = static_cast<double>(first + end - 1) / 2 * bin_hz;
    sharpness_[edges_.size() - 1] = static_cast<float>(std::clamp(std::log2(hz / 50) / 6, 0.0, 1.0));
    widths_[edges_.size() - 1] = static_cast<float>(end - first);
    edges_.push_back(end);
  }
}

BandAnalyser::~BandAnalyser() = default;

Bands BandAnalyser::next(std::span<const float> hop) {
  std::copy(hop.begin(), hop.end(),
            std::copy(recent_.begin() + std::ssize(hop), recent_.end(), recent_.begin()));
  float mean = 0;  // An offset would leak into the lowest band.
  for (const float sample : recent_) mean += sample;
  mean /= static_cast<float>(recent_.size());
  for (std::size_t i = 0; i < recent_.size(); ++i) windowed_[i] = (recent_[i] - mean) * window_[i];
  transform_->transform_real(windowed_.data(), spectrum_.data());
  Bands bands{};
  for (std::size_t band = 0; band + 1 < edges_.size(); ++band) {
    float power = 0;
    for (std::size_t bin = edges_[band]; bin < edges_[band + 1]; ++bin) power += std::norm(spectrum_[bin]);
    bands[band] = std::sqrt(power);
  }
  return bands;
}

Time BandAnalyser::time_of(double frame) const {
  return {std::llround((frame - 1) * static_cast<double>(hop()) * 1e6 / rate_hz_)};
}

float BandAnalyser::sharpness_of(const Bands& bands) const {
  float power = 1e-20F;
  float sum = 0;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    power += bands[band] * bands[band];
    sum += bands[band] * bands[band] * sharpness_[band];
  }
  return sum / power;
}

}  // namespace troupe::haptics
