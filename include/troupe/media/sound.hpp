#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/peaks.hpp"
#include "troupe/base/time.hpp"
#include "troupe/score/items.hpp"

namespace troupe::media {

inline constexpr int mix_rate_hz = 48'000;

/// Decoded sound.
struct Audio {
  int rate_hz = 0;
  int channels = 0;
  std::vector<float> samples;  ///< Interleaved. Full scale is ±1.
};

/// A whole audio file, at its own rate. Formats that libsndfile lacks, such as M4A, need the `ffmpeg`
/// program.
[[nodiscard]] Result<Audio> read_audio(const std::filesystem::path& path);

/// The same files, and the sound of a video, of any length.
[[nodiscard]] Result<PeakPyramid> read_peaks(const std::filesystem::path& path);

/// The user's audio files in a folder tree. A file's stem is its sound's name, or the id in decimal.
class SoundFolder {
 public:
  /// Holds nothing.
  SoundFolder() = default;

  [[nodiscard]] static Result<SoundFolder> open(const std::filesystem::path& folder, Report& report);

  [[nodiscard]] bool empty() const { return files_.empty(); }

  /// Null if the user has no file for `sound`.
  [[nodiscard]] const std::filesystem::path* find(const SoundId& sound) const;

  /// `sound`, with its name taken from a file's if it had none.
  [[nodiscard]] SoundId named(SoundId sound) const;

 private:
  std::map<std::uint32_t, std::filesystem::path> files_;
};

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
