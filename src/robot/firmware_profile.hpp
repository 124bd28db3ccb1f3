#pragma once

#include "robot/edges.hpp"
#include "troupe/score/score.hpp"

namespace troupe::robot {

/// Rewrites one track into what the firmware makes of it, and returns the tick by which it has finished with
/// it.
Time follow_firmware(Track& track);

/// The same for a timeline that has to be fitted before the robot can take it, which skips no key. With
/// `to_ticks`, each item moves to its tick unless that is across an edge.
void follow_fitted(Track& track, const Edges& edges, bool to_ticks);

}  // namespace troupe::robot
