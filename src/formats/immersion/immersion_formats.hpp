#pragma once

#include "formats/common/format.hpp"

namespace troupe {

extern const Format ivs_format;
extern const Format ivt_format;

}  // namespace troupe
