#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace troupe::media {

struct Stereo {
  float left = 0;
  float right = 0;
};

/// Changes a stream's rate with a windowed sinc filter, and adds no delay.
class Resampler {
 public:
  Resampler(int from_hz, int to_hz);

  /// Appends to `out` what can now be known. An empty `in` ends the stream and gives the rest.
  void feed(std::span<const Stereo> in, std::vector<Stereo>& out);

 private:
  [[nodiscard]] Stereo filter(const Stereo* taps, double fraction) const;

  std::int64_t from_hz_;
  std::int64_t to_hz_;
  std::int64_t reach_;          // Input frames on each side of an output frame.
  std::vector<float> weights_;  // A row of 2 × reach for each fraction of a frame.
  std::vector<Stereo> window_;  // The input that is still needed, after a lead-in of silence.
  std::int64_t dropped_ = 0;    // Frames gone from the front of the window.
  std::int64_t produced_ = 0;
};

}  // namespace troupe::media
