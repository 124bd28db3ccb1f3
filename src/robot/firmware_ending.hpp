#pragma once

#include "troupe/score/score.hpp"

namespace troupe::robot {

/// Ends the score's first timeline on a tick, unless it has an end of its own. When a clip is over its lights
/// go back to the system, so they are made dark in its last frame.
void end_as_firmware(Score& score);

}  // namespace troupe::robot
