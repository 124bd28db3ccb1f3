#pragma once

#include <span>

#include "edit/draft.hpp"

namespace troupe::studio {

/// Writes a pose of the robot into the selection's timeline, and selects what it wrote. `played` is each of
/// Vector's channels as the timeline shows it at `time`, and `posed` is each as it should be.
///
/// A channel is keyed on the last curve that has it, by its difference, so that what effects and expressions
/// add is not counted twice. A motor that no curve has gets a move that arrives at `time`. If nothing
/// differs, the face is keyed as it is.
void key_pose(edit::Draft& draft, Time time, std::span<const float> played, std::span<const float> posed,
              Report& report);

}  // namespace troupe::studio
