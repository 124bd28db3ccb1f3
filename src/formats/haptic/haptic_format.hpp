#pragma once

#include <array>

#include "formats/common/format.hpp"

// Meta's and Lofelt's clips. Their "frequency" is the square of a sharpness, except in an emphasis.

namespace troupe {

extern const Format haptic_format;

namespace haptic_file {

inline constexpr std::string_view format = "haptic";
inline constexpr std::array<std::string_view, 3> envelopes_path{"signals", "continuous", "envelopes"};

[[nodiscard]] Result<Score> read(const Source& source, Report& report);
[[nodiscard]] Result<std::string> write(const Score& score, const ExportOptions& options, Report& report);

}  // namespace haptic_file
}  // namespace troupe
