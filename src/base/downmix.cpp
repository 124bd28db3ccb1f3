#include "base/downmix.hpp"

#include <algorithm>
#include <cmath>
#include <string>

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
  using std::to_string;  // Not fmt, which would be a tenth of a program that has only lip sync.
  if (format.rate_hz < limits::min_audio_rate_hz || format.rate_hz > limits::max_audio_rate_hz) {
    return failure({}, "a rate of " + to_string(format.rate_hz) + " Hz is outside the limits of " +
                           to_string(limits::min_audio_rate_hz) + " to " +
                           to_string(limits::max_audio_rate_hz));
  }
  if (format.channels < 1)
    return failure({}, "audio cannot have " + to_string(format.channels) + " channels");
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
