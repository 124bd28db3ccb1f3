#pragma once

#include <algorithm>
#include <cstdint>

#include "troupe/haptics/device.hpp"

namespace troupe::haptics {

/// Calls `give(motor, share)` for each of the device's motors that plays what a clip sends to `actuator`.
/// `named` has a bit for each actuator that the clip names.
template <class Give>
void route(const Device& device, std::uint32_t named, int actuator, float sharpness, const Give& give) {
  const auto motors = static_cast<int>(device.actuators.size());
  if (device.splits && motors >= 2 && (!device.composite || named == 1)) {
    // One of the two always has the whole level.
    give(0, std::min(1.0F, 2 - 2 * sharpness));
    give(1, std::min(1.0F, 2 * sharpness));
  } else if (is_available(device, actuator)) {
    give(device.composite ? actuator : 0, 1.0F);
  }
}

}  // namespace troupe::haptics
