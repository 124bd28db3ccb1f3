#pragma once

#include <cmath>
#include <vector>

#include "base/maths.hpp"
#include "troupe/base/random.hpp"
#include "troupe/base/time.hpp"

namespace troupe {

/// Kicks, snares, hi-hats and clicks of uneven strength and timing, over a steady tone.
struct Percussion {
  Percussion(int rate_hz, Time length, double tone_hz, double tone, Random random)
      : samples(static_cast<std::size_t>(length.us * rate_hz / 1'000'000)) {
    for (std::size_t i = 0; i < samples.size(); ++i)
      samples[i] =
          static_cast<float>(tone * std::sin(2 * maths::pi * tone_hz * static_cast<double>(i) / rate_hz));
    for (Time time = 200_ms; time + 50_ms < length;
         time += Time{random.at(time.us).at(0).integer(90'000, 400'000)}) {
      hits.push_back(time);
      const Random draws = random.at(time.us);
      const std::int64_t kind = draws.at(1).integer(0, 3);
      const double strength = draws.at(2).between(0.15, 0.5);
      const auto first = static_cast<std::size_t>(time.us * rate_hz / 1'000'000);
      for (std::size_t i = first; i < std::min(samples.size(), first + rate_hz / 2); ++i)
        samples[i] +=
            static_cast<float>(strength * drum(kind, static_cast<double>(i - first) / rate_hz, random, i));
    }
  }

  std::vector<float> samples;
  std::vector<Time> hits;

 private:
  static double drum(std::int64_t kind, double seconds, Random random, std::size_t sample) {
    const auto noise = [&](std::size_t i) { return random.at(~i).between(-1, 1); };
    const auto ring = [&](double hz, double decay) {
      return std::sin(2 * maths::pi * hz * seconds) * std::exp(-seconds / decay);
    };
    if (kind == 0) return ring(60, 0.07);
    if (kind == 1) return 0.5 * ring(190, 0.04) + 0.7 * noise(sample) * std::exp(-seconds / 0.05);
    return kind == 2 ? 0.5 * (noise(sample) - noise(sample - 1)) * std::exp(-seconds / 0.015)
                     : ring(450, 0.004);
  }
};

}  // namespace troupe
