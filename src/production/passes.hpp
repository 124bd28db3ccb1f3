#pragma once

#include "devices/device.hpp"
#include "devices/sdl/microphone.hpp"
#include "production/take.hpp"

namespace troupe::production {

/// With a microphone, the take's actor also speaks what that hears. It refers to both.
std::unique_ptr<devices::Pass> pass_through(const Take& take, devices::Microphone* microphone);

}  // namespace troupe::production
