#pragma once

#include <array>
#include <complex>
#include <memory>
#include <span>
#include <vector>

#include "troupe/base/time.hpp"

namespace troupe::haptics {

/// A short stretch of sound, as the amplitude in each quarter of an octave. Unused bands are 0.
using Bands = std::array<float, 40>;

/// The whole amplitude, which is about 1 for a sine at full scale.
float amplitude_of(const Bands& bands);

/// Takes one hop of sound at a time, and looks at the last four through a Hann window.
class BandAnalyser {
 public:
  explicit BandAnalyser(int rate_hz);
  ~BandAnalyser();

  /// In samples. It lasts from 4 to 6 ms.
  [[nodiscard]] std::size_t hop() const { return window_.size() / 4; }

  /// In bins.
  [[nodiscard]] const Bands& widths() const { return widths_; }

  Bands next(std::span<const float> hop);

  /// The middle of the window of the call with this number, which may lie between two.
  [[nodiscard]] Time time_of(double frame) const;

  /// By where the power lies: 0 at 50 Hz and 1 at 3,200 Hz, by octaves.
  [[nodiscard]] float sharpness_of(const Bands& bands) const;

 private:
  struct Transform;

  int rate_hz_;
  std::vector<float> window_;
  std::vector<float> recent_;
  std::vector<float> windowed_;
  std::vector<std::complex<float>> spectrum_;
  std::vector<std::size_t> edges_;  // Bins.
  Bands widths_{};
  Bands sharpness_{};
  std::unique_ptr<Transform> transform_;
};

}  // namespace troupe::haptics
