#pragma once

#include "troupe/haptics/device.hpp"
#include "troupe/player/clip.hpp"
#include "troupe/score/haptic.hpp"

namespace troupe::haptics {

enum class Taps {
  apart,   ///< They are the contour's transients.
  folded,  ///< They are part of its amplitude.
};

/// All that one of a device's motors plays in the first `length` of a clip, as one contour that is within
/// about 1% of it. Fails past the limit of items.
[[nodiscard]] Result<Contour> flatten(const Clip& clip, Time length, Taps taps, const Device& device,
                                      int motor);

/// With every actuator merged.
[[nodiscard]] Result<Contour> flatten(const Clip& clip, Time length, Taps taps);

}  // namespace troupe::haptics
