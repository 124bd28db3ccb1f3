#pragma once

#include <vector>

#include "assets.hpp"
#include "commands.hpp"

namespace troupe::cli {

struct Playable {
  std::vector<Document> documents;
  Exit status = Exit::success;  ///< To leave with, even if all goes well from here.
};

/// Every score of the input. What could not be read is told.
Playable read_playable(const PlayArguments& arguments, Assets& assets);

}  // namespace troupe::cli
