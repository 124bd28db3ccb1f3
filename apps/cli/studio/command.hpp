#pragma once

#include <optional>
#include <string>

#include "commands.hpp"

namespace troupe::cli {

struct StudioArguments {
  std::string path;
  std::optional<int> port;
  bool no_open = false;
};

/// Serves until the program is ended.
Exit open_studio(const StudioArguments& arguments);

}  // namespace troupe::cli
