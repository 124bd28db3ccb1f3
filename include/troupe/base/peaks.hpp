#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "troupe/base/time.hpp"

namespace troupe {

/// The lowest and highest of some samples, within ±1. Both are 0 where there are none.
struct Peak {
  float low = 0;
  float high = 0;

  bool operator==(const Peak&) const = default;
};

/// A signal's peaks at every zoom, for drawing. An hour takes about 15 MB.
class PeakPyramid {
 public:
  /// The finest detail that it holds, or as near as a whole number of samples comes.
  static constexpr Time grain = milliseconds(2);

  /// The channels, which are interleaved, share one pyramid. Both numbers must be above zero.
  explicit PeakPyramid(int rate_hz, int channels = 1);

  void push(std::span<const float> samples);

  [[nodiscard]] Time duration() const;

  /// Of all the grains that [from, to) touches. The cost grows with the logarithm of the span.
  [[nodiscard]] Peak between(Time from, Time to) const;

 private:
  struct Packed {
    std::int16_t low;
    std::int16_t high;
  };

  void add_to_grain(std::size_t index, Packed peak);

  std::int64_t rate_hz_;
  std::int64_t channels_;
  std::int64_t grain_frames_;
  std::int64_t samples_ = 0;
  std::vector<std::vector<Packed>> levels_;  // Each is half as long as the one before.
};

}  // namespace troupe
