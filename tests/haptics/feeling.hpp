#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <vector>

#include "support/playing.hpp"
#include "troupe/haptics/synthesiser.hpp"

namespace troupe::test {

using namespace haptics;
using Samples = std::vector<float>;

inline constexpr std::string_view level = "haptic.0.level";

inline Effect hum(std::string name, Time duration, double magnitude = 1, int actuator = 0) {
  return {std::move(name), Haptic{MagSweep{.duration = duration, .style = Style::smooth}, actuator},
          magnitude};
}

/// A score that launches one effect at its start.
inline Score launching(Haptic::Kind kind, double magnitude = 1) {
  return score_of({Launches{{{0_ms, "it"}}}}, {}, {{"it", Haptic{std::move(kind)}, magnitude}});
}

/// A player and a synthesiser at 8 kHz.
struct Feeling {
  Feeling(const Score& score, const Device& device, int rate_hz = 8000)
      : synthesiser(must(Synthesiser::create(device, rate_hz))) {
    must(player.play(Binding(clip_of(score), body)));
  }
  explicit Feeling(const Score& score, std::string_view device = "voice-coil")
      : Feeling(score, *stock_device(device)) {}

  Samples next(Time length) {
    const AudioFormat format = synthesiser.format();
    Samples samples(length.us * format.rate_hz / 1'000'000 * format.channels);
    synthesiser.render(player, samples);
    return samples;
  }

  Body body;
  Player player{body};
  Synthesiser synthesiser;
};

inline float peak_of(std::span<const float> samples, std::size_t channel = 0, std::size_t channels = 1) {
  float peak = 0;
  for (std::size_t i = channel; i < samples.size(); i += channels)
    peak = std::max(peak, std::abs(samples[i]));
  return peak;
}

/// Of a signal at 8 kHz, which should hold whole cycles.
inline double amplitude_at_hz(std::span<const float> samples, double hz) {
  std::complex<double> sum;
  for (std::size_t i = 0; i < samples.size(); ++i)
    sum += std::polar(1.0, 2 * std::numbers::pi * hz * static_cast<double>(i) / 8000) * double{samples[i]};
  return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

}  // namespace troupe::test
