#include "troupe/base/peaks.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

constexpr float full_scale = 32767;

std::int16_t packed(float sample) {
  return static_cast<std::int16_t>(std::lrint(full_scale * std::clamp(sample, -1.0F, 1.0F)));
}

}  // namespace

PeakPyramid::PeakPyramid(int rate_hz, int channels)
    : rate_hz_(std::max(rate_hz, 1)),
      channels_(std::max(channels, 1)),
      grain_frames_(std::max<std::int64_t>(1, grain.us * rate_hz_ / 1'000'000)),
      levels_(1) {}

void PeakPyramid::add_to_grain(std::size_t index, Packed peak) {
  for (std::size_t level = 0;; ++level, index /= 2) {
    // A new top level begins with all that the old one held.
    if (level == levels_.size()) levels_.push_back({levels_.back().front()});
    std::vector<Packed>& peaks = levels_[level];
    if (index == peaks.size()) peaks.push_back(peak);
    peaks[index] = {std::min(peaks[index].low, peak.low), std::max(peaks[index].high, peak.high)};
    if (peaks.size() == 1) return;
  }
}

void PeakPyramid::push(std::span<const float> samples) {
  const std::int64_t per_grain = grain_frames_ * channels_;
  while (!samples.empty()) {
    const auto count = std::min(samples.size(), static_cast<std::size_t>(per_grain - samples_ % per_grain));
    Peak peak{1, -1};
    for (const float sample : samples.first(count)) {
      const float finite = std::isnan(sample) ? 0 : sample;
      peak = {std::min(peak.low, finite), std::max(peak.high, finite)};
    }
    add_to_grain(static_cast<std::size_t>(samples_ / per_grain), {packed(peak.low), packed(peak.high)});
    samples_ += static_cast<std::int64_t>(count);
    samples = samples.subspan(count);
  }
}

Time PeakPyramid::duration() const {
  return {samples_ / channels_ * 1'000'000 / rate_hz_};
}

Peak PeakPyramid::between(Time from, Time to) const {
  from = std::max(from, Time{});
  to = std::min(to, duration());
  if (from >= to) return {};
  const auto grain_at = [&](Time time) {
    return static_cast<std::size_t>(time.us * rate_hz_ / 1'000'000 / grain_frames_);
  };
  Peak peak{1, -1};
  const auto include = [&](Packed each) {
    peak = {std::min(peak.low, static_cast<float>(each.low) / full_scale),
            std::max(peak.high, static_cast<float>(each.high) / full_scale)};
  };
  std::size_t first = grain_at(from);
  std::size_t end = grain_at(to - 1_us) + 1;
  for (std::size_t level = 0; first < end; ++level, first /= 2, end /= 2) {
    if (first % 2 == 1) include(levels_[level][first++]);
    if (end % 2 == 1) include(levels_[level][--end]);
  }
  return peak;
}

}  // namespace troupe
