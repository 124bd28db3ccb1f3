#pragma once

#include <array>

#include "formats/common/format.hpp"

// Immersion's source files (IVS) and binary exports (IVT).

namespace troupe::immersion {

inline constexpr std::string_view format = "ivs";
inline constexpr double full_magnitude = 10'000;
inline constexpr std::int64_t endless_ms = 2'147'483'647;
/// A period with this bit set is in microseconds, and is printed as a negative number.
inline constexpr std::int64_t microsecond_bit = std::int64_t{1} << 31;

/// In the order of `haptics::Form` and `haptics::Style`.
inline constexpr std::array<std::string_view, 5> form_words{"square", "triangle", "sine", "sawtooth-up",
                                                            "sawtooth-down"};
inline constexpr std::array<std::string_view, 3> style_words{"smooth", "strong", "sharp"};

/// Sorts a timeline's launches, which are in the file's order, into a track for each effect.
void make_tracks(std::vector<Launch> launches, Timeline& timeline);

/// Gives each effect that nothing launches a timeline, which takes its name, and judges the whole.
[[nodiscard]] Result<Score> finish_reading(Score score, Report& report);

[[nodiscard]] Result<Score> read_ivs(const Source& source, Report& report);
[[nodiscard]] Result<std::string> write_ivs(const Score& score, const ExportOptions& options, Report& report);
bool is_ivt(const Source& source);
[[nodiscard]] Result<Score> read_ivt(const Source& source, Report& report);

}  // namespace troupe::immersion
