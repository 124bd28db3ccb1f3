#pragma once

#include "picture/model.hpp"
#include "troupe/base/image.hpp"
#include "troupe/robot/pose.hpp"

namespace troupe::picture {

/// The desk robot at rest, in millimetres with x forward, y left and z up. docs/stage.md lists its nodes.
Model robot_model();

/// Moves the nodes of a `robot_model()`, sets its lights and shows `screen` on its face. The head and lift
/// stay within their ranges, and a value that is not finite counts as 0.
void pose_robot(Model& model, const robot::Pose& pose, const Image& screen);

}  // namespace troupe::picture
