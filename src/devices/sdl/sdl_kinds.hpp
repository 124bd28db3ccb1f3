#pragma once

#include "devices/device.hpp"

namespace troupe::devices {

extern const Kind speaker_kind;
extern const Kind gamepad_kind;

}  // namespace troupe::devices
