#pragma once

#include "troupe/score/score.hpp"

namespace troupe {

/// In ±1. `phase` is 0..1. The smooth forms start from zero, rising.
double form_at(Wave::Form form, double phase);

/// A wave's value, in ±1, at `elapsed` into a launch that has this length and period.
float wave_value(const Wave& wave, Time elapsed, Time length, Time period);

}  // namespace troupe
