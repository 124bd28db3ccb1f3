#pragma once

#include <cstdint>
#include <span>

#include "troupe/base/audio_format.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"

namespace troupe {

[[nodiscard]] Result<void> check(AudioFormat format);

/// Makes one finite channel of a stream, whose blocks may end between two channels.
class Downmix {
 public:
  explicit Downmix(AudioFormat format) : format_(format) {}

  /// Takes from the front of `samples` until `mono` is full or they are used up. Returns how many it wrote.
  std::size_t take(std::span<const float>& samples, std::span<float> mono);

  /// How much has been written.
  [[nodiscard]] Time heard() const { return {count_ * 1'000'000 / format_.rate_hz}; }

 private:
  AudioFormat format_;
  std::int64_t count_ = 0;
  int channel_ = 0;
  float sum_ = 0;
};

}  // namespace troupe
