#pragma once

#include <algorithm>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

// A score keeps a haptic value that is out of range. It is clamped at bake, and `check` says so.

namespace troupe::haptics {

/// Clamps each value, and puts frames, points and transients in order. The score must break no rule.
void bring_into_range(Score& score);
/// Each change of a value is a warning in `report`.
void bring_into_range(Score& score, Report& report);

/// Warns of all that would be clamped.
void check_ranges(const Score& score, Report& report);

inline float gain_in_range(float gain) {
  constexpr float greatest = 100;
  return gain > 0 ? std::min(gain, greatest) : 0;
}

}  // namespace troupe::haptics
