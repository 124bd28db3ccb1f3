#pragma once

#include "calls/call.hpp"
#include "picture/model.hpp"
#include "troupe/robot/pose.hpp"

// How the robot's model crosses to the page.

namespace troupe::studio {

/// Its meshes go as bytes, and this gives the rest.
Json send_model(Call& call, const picture::Model& model);

/// Poses a `robot_model()`, and sends its nodes' transforms and then its materials' emission.
void send_robot_pose(Call& call, picture::Model& model, const robot::Pose& pose);

}  // namespace troupe::studio
