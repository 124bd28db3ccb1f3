#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace troupe::haptics {

/// `samples` times `scale` at another rate, with nothing above half of the lower one. It is the same on every
/// machine, since a frame's level depends on it.
std::vector<std::int16_t> resampled(std::span<const float> samples, int from_hz, int to_hz, double scale);

}  // namespace troupe::haptics
