#pragma once

#include "devices/clock.hpp"
#include "devices/device.hpp"

namespace troupe::devices {

/// Shows `device` each of its moments `lead` before the clock reaches it, until the programme ends or the
/// clock is stopped. A moment that is a whole period late is dropped.
[[nodiscard]] Result<void> follow(Device& device, const Programme& programme, Clock& clock, Time lead,
                                  Report& report);

}  // namespace troupe::devices
