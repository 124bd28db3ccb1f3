#pragma once

#include "troupe/haptics/device.hpp"

namespace troupe::haptics {

/// Whether a signal can be made for this device at this rate.
[[nodiscard]] inline Result<void> validate(const Device& device, int rate_hz) {
  if (rate_hz < 8000 || rate_hz > 192'000)
    return failure({}, "a drive signal's rate must be from 8,000 to 192,000 Hz");
  return validate(device);
}

}  // namespace troupe::haptics
