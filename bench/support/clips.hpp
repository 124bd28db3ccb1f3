#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "troupe/perform/bake.hpp"

// The clips and clock of the crowd benchmarks. three_mixer.mjs makes the same.

namespace troupe {

inline constexpr Time clip_length = 4000_ms;

/// In [0, 1).
inline double noise(std::uint32_t index) {
  std::uint32_t bits = (index + 1) * 0x9e3779b1U;
  bits = (bits ^ (bits >> 15)) * 0x85ebca6bU;
  return (bits ^ (bits >> 13)) / 4294967296.0;
}

inline Time tick_time(std::int64_t tick) {
  return 1000_ms * tick / 60;
}

inline Time phase_of(std::size_t character, int layer) {
  return milliseconds(static_cast<std::int64_t>(noise(1'000'000 + 3 * character + layer) * clip_length.ms()));
}

inline Clip noisy_clip(const std::vector<std::string>& channels, int number, int keys) {
  Curve curve{channels, {}};
  for (int k = 0; k < keys; ++k) {
    Key& key = curve.items.emplace_back(Key{.time = clip_length * k / (keys - 1)});
    for (std::size_t channel = 0; channel < channels.size(); ++channel)
      key.values.push_back(noise((number * keys + k) * channels.size() + channel));
  }
  return bake({.timelines = {{.name = "clip", .tracks = {{"shapes", curve}}}}}, "clip").value();
}

}  // namespace troupe
