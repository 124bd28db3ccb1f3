#pragma once

#include "formats/common/format.hpp"

namespace troupe {

/// MPEG's haptics as JSON, as far as its transients and modulated waves. It is only read.
extern const Format hjif_format;

}  // namespace troupe
