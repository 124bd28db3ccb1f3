#pragma once

#include "formats/touch/passage.hpp"

namespace troupe::touch {

/// Removes all but touch and media from a timeline and those that it launches, and warns of what the platform
/// will lack.
void keep_only_touch(Score& part, const Platform& platform, Report& report);

}  // namespace troupe::touch
