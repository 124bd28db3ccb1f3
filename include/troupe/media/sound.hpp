#pragma once

#include <filesystem>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/peaks.hpp"

namespace troupe::media {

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

}  // namespace troupe::media
