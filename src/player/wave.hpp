#pragma once

#include "troupe/score/score.hpp"

namespace troupe {

/// A wave's value, in ±1, at `elapsed` into a launch that has this length and period.
float wave_value(const Wave& wave, Time elapsed, Time length, Time period);

}  // namespace troupe
