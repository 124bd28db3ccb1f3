#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/downmix.hpp"

namespace troupe::speech {

/// Brings a stream to one channel at 16 kHz. It looks less than 2 ms ahead, and allocates only when it is
/// made.
class Resampler {
 public:
  static constexpr int rate_hz = 16'000;

  explicit Resampler(AudioFormat format);

  /// Takes no more from the front of `samples` than filling `out` needs. Returns how many it wrote.
  std::size_t take(std::span<const float>& samples, std::span<float> out);

  [[nodiscard]] Time heard() const { return downmix_.heard(); }
  void restart();

 private:
  AudioFormat format_;
  Downmix downmix_;
  std::size_t reach_;   // Input samples on each side of an output sample.
  std::size_t taps_;    // Twice that, padded in front to a whole number of vectors.
  std::size_t phases_;  // Places between two input samples that have a row of weights.
  std::vector<float> weights_;
  std::vector<float> window_;
  std::size_t first_ = 0;  // In the window: the next output's first tap, and the end of the input so far.
  std::size_t end_ = 0;
  std::size_t fraction_ = 0;  // Of an input sample, in 16,000ths.
};

}  // namespace troupe::speech
