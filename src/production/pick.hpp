#pragma once

#include <string>
#include <vector>

#include "production/arguments.hpp"
#include "production/inputs.hpp"

// Choosing a clip among those that were read.

namespace troupe::production {

/// A timeline that the user asked to see.
struct Pick {
  const Document* document = nullptr;
  std::string clip;
};

[[nodiscard]] Result<Pick> find_clip(const std::vector<Document>& documents, const std::string& clip);

/// The one that the arguments name, or else the first, in which case it says so if there are others.
[[nodiscard]] Result<Pick> choose_clip(const std::vector<Document>& documents, const PlayArguments& arguments,
                                       Listener& listener);

}  // namespace troupe::production
