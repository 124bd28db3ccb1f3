#pragma once

#include "formats/common/format.hpp"

namespace troupe {

/// Troupe's own format, which keeps everything. docs/score-format.md describes it.
extern const Format troupe_format;

/// As `read_score`, for a program that need not hold the other formats.
[[nodiscard]] Result<Score> read_troupe_file(std::string_view bytes, Report& report);

}  // namespace troupe
