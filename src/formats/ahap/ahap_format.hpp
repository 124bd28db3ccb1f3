#pragma once

#include "formats/common/format.hpp"

namespace troupe {

extern const Format ahap_format;

}  // namespace troupe
