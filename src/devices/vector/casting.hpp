#pragma once

#include "devices/device.hpp"

// Who performs on a robot. The functions are those of a `Kind`.

namespace troupe::devices::vector {

/// A clip that only moves the robot is played as it is, since a character would add blinks of its own.
bool plays_as_cast(const Programme& programme);

/// The built-in robot.
[[nodiscard]] Result<Actor> understudy(const Actor* named, const Files& files, const std::string& idle,
                                       Report& report);

}  // namespace troupe::devices::vector
