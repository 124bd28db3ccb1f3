#pragma once

#include <span>

#include "troupe/base/image.hpp"
#include "troupe/base/peaks.hpp"

// Vibration made visible. `felt` has what each actuator does over a whole take.

namespace troupe::picture {

/// Lays a strip over the foot of `image`, with each actuator's trace scrolling past a cursor.
void draw_touch_traces(Image& image, std::span<const PeakPyramid> felt, Time now);

/// For a clip that is only touch: a handset that shakes, with rings that spread from each actuator.
Image draw_handset(int width, int height, std::span<const PeakPyramid> felt, Time now);

}  // namespace troupe::picture
