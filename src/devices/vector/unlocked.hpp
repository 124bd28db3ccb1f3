#pragma once

#include "devices/device.hpp"

namespace troupe::devices::vector {

/// A Vector with unlocked firmware, which is given the clip and plays it by itself.
extern const Kind unlocked_kind;

}  // namespace troupe::devices::vector
