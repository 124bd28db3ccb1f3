#pragma once

#include <filesystem>
#include <span>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"

namespace troupe::media {

inline constexpr int mix_rate_hz = 48'000;

/// One playing of an audio file.
struct PlacedSound {
  Time time;  ///< May be negative, to start part-way through.
  std::filesystem::path file;
  double volume = 1;
  Time skipped;                ///< This much of its start is silent.
  Time cut = Time::endless();  ///< It is silent from this time of the mix.
};

/// Mixes `sounds` into a 16-bit stereo WAV file at `mix_rate_hz`, turning down peaks that would clip. It
/// lasts for `length`, or until the last sound ends if that is later. A file that cannot be read is a
/// warning.
[[nodiscard]] Result<void> write_mix(const std::filesystem::path& output, std::span<const PlacedSound> sounds,
                                     Time length, Report& report);

}  // namespace troupe::media
