#pragma once

#include <cstdint>
#include <string_view>

#include "troupe/haptics/device.hpp"

namespace troupe::haptics {

std::string_view stock_devices_json();

/// For when no device is named: the built-in's actuator at each index, up to the highest of `actuators`,
/// which has a bit for each.
Device one_for_each(std::string_view stock, std::uint32_t actuators);

}  // namespace troupe::haptics
