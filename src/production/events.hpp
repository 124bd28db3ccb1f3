#pragma once

#include "production/assets.hpp"
#include "troupe/base/json.hpp"
#include "troupe/player/frame.hpp"

namespace troupe::production {

/// Its time, kind and name, and what else its kind has. `assets`, if any, name its sound.
Json describe(const Event& event, Time time_offset, Assets* assets);

}  // namespace troupe::production
