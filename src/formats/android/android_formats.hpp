#pragma once

#include "formats/common/format.hpp"

namespace troupe {

extern const Format android_format;
extern const Format android_ahv_format;  ///< The same, under its other extension.
extern const Format kotlin_format;

}  // namespace troupe
