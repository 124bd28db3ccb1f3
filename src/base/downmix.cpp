#include "base/downmix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "troupe/base/limits.hpp"

namespace troupe {
namespace {

/// What is not finite is silence. The tiniest numbers are too, since they are slow to compute with.
float tamed(float sample) {
  constexpr float loudest = 4;  // So that one wild sample cannot deafen the running peak for long.
  const float size = std::abs(sample);
  return size > 1e-12F && size <= 1e30F ? std::min(std::max(sample, -loudest), loudest) : 0;
}

}  // namespace

Result<void> check(AudioFormat format) {
  if (format.rate_hz < limits::min_audio_rate_hz || format.rate_hz > limits::max_audio_rate_hz) {
    return failure({}, fmt::format("a rate of {} Hz is outside the limits of {} to {}", format.rate_hz,
                                   limits::min_audio_rate_hz, limits::max_audio_rate_hz));
  }
  if (format.channels < 1) return failure({}, fmt::format("audio cannot have {} channels", format.channels));
  return {};
}

std::size_t Downmix::take(std::span<const float>& samples, std::span<float> mono) {
  std::size_t read = 0;
  std::size_t written = 0;
  if (format_.channels == 1) {
    read = written = std::min(samples.size(), mono.size());
    std::transform(samples.data(), samples.data() + read, mono.data(),
                   [](float each) { return tamed(each); });
  }
  while (read < samples.size() && written < mono.size()) {
    sum_ += tamed(samples[read++]);
    if (++channel_ < format_.channels) continue;
    mono[written++] = sum_ / static_cast<float>(format_.channels);
    sum_ = 0;
    channel_ = 0;
  }
  samples = samples.subspan(read);
  count_ += static_cast<std::int64_t>(written);
  return written;
}

}  // namespace troupe
