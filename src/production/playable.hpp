#pragma once

#include <vector>

#include "production/arguments.hpp"
#include "production/assets.hpp"

namespace troupe::production {

struct Playable {
  std::vector<Document> documents;
  bool has_faults = false;  ///< Some of what was asked for could not be read.
};

/// Every score of the input. What could not be read is told.
Playable read_playable(const PlayArguments& arguments, Assets& assets, Listener& listener);

/// Gives a character with no clip of its own an empty one, in which it stands until `until`.
void stand_by(Document& document, std::optional<Time> until);

}  // namespace troupe::production
