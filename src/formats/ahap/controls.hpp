#pragma once

#include "formats/ahap/ahap.hpp"

namespace troupe::ahap {

/// A ParameterCurve, or a Parameter as a curve of one point.
struct ControlCurve {
  std::size_t place = 0;  ///< Among the pattern's entries.
  Time start;
  haptics::Points points;  ///< As written: not empty, and usually counted from `start`.
  Extras extras;
};

/// Whether the points' times are counted from the start of the pattern, as Lofelt's and Meta's tools write
/// them. One curve whose first point is at its own time proves nothing, unless it is known to be theirs.
bool has_absolute_times(const std::vector<ControlCurve>& curves, bool is_metas);

/// Adds a track for one control's curves, and another wherever one curve takes over from another. `places`
/// gets that of each curve that the writer will make of them.
void add_control_tracks(std::vector<ControlCurve> curves, bool is_gain, bool is_straight, Timeline& timeline,
                        std::vector<std::size_t>& places);

}  // namespace troupe::ahap
