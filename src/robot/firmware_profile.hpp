#pragma once

#include "troupe/score/score.hpp"

namespace troupe::robot {

/// Rewrites one track into what the firmware makes of it, and returns the tick by which it has finished with
/// it.
Time follow_firmware(Track& track);

/// When a clip is over, its lights go back to the system, which leaves them dark.
void darken_lights_at(Track& track, Time end);

}  // namespace troupe::robot
