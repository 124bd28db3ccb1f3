#pragma once

#include "commands.hpp"
#include "production/playing.hpp"

namespace troupe::cli {

Exit play(const PlayingArguments& arguments);

struct DevicesArguments {
  bool json = false;
};
Exit show_devices(const DevicesArguments& arguments);

}  // namespace troupe::cli
