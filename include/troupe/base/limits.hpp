#pragma once

#include <cstddef>

#include "troupe/base/time.hpp"

/// Input past one of these is refused, with the limit named.
namespace troupe::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20;  ///< A score or clip file.
inline constexpr std::size_t avatar_bytes = std::size_t{1} << 30;  ///< Also after decompression.
inline constexpr int nesting = 128;                                ///< In JSON, and timelines in timelines.
inline constexpr std::size_t items = 5'000'000;                    ///< In a score, or an unrolled export.
inline constexpr Time timeline_length = milliseconds(86'400'000);  ///< 24 hours, as written.
inline constexpr int sounding_launches = 256;                      ///< The oldest beyond this are silent.
inline constexpr int repeat_depth = 4;
inline constexpr int picture_side = 8192;  ///< Pixels.
inline constexpr int min_audio_rate_hz = 1000;
inline constexpr int max_audio_rate_hz = 768'000;

}  // namespace troupe::limits
