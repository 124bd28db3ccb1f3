#pragma once

#include "devices/device.hpp"

namespace troupe::devices {

/// A VTuber program, over the Virtual Motion Capture protocol. docs/vmc.md says what it is sent.
extern const Kind vmc_kind;

}  // namespace troupe::devices
