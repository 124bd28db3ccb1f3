#pragma once

#include "formats/vector/schema.hpp"

// `motor` is the head or the lift throughout.

namespace troupe::vector {

/// Where the motor is taken to be before its first move.
double resting_position(Kind motor);

/// The whole number within the motor's travel that is nearest to `position`.
double nearest_target(Kind motor, double position);

/// Where a move from rest has got to after `part` of its duration.
double position_during(Kind motor, double from, double to, double part);

}  // namespace troupe::vector
