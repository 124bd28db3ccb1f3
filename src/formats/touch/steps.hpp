#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/touch/passage.hpp"

// For platforms that hold a level for whole milliseconds, and cannot ramp.

namespace troupe::touch {

struct Step {
  std::int64_t ms = 0;
  std::array<int, 2> levels{};  ///< For each motor.
};

struct Stepping {
  std::int64_t usual_ms = 10;  ///< During a ramp. No step is under half of this, unless it is the only one.
  std::int64_t longest_ms = 0;
  int full = 255;  ///< The level of an amplitude of 1.
};

/// The mean of one or two contours' amplitudes in each step, until the last that is felt. Steps begin where
/// an amplitude jumps, so that taps stay on time. Fails past the limit of items.
[[nodiscard]] Result<std::vector<Step>> steps_of(const Passage& passage,
                                                 std::span<const haptics::Contour> motors,
                                                 const Stepping& stepping);

/// Warns of what `steps_of` does to a contour whose taps are apart.
void report_stepping(const Passage& passage, const haptics::Contour& contour, std::int64_t usual_ms,
                     bool keeps_sharpness);

}  // namespace troupe::touch
