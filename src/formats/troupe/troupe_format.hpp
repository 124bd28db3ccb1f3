#pragma once

#include "formats/common/format.hpp"

namespace troupe {

/// Troupe's own format, which keeps everything. docs/score-format.md describes it.
extern const Format troupe_format;

}  // namespace troupe
