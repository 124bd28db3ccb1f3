#pragma once

#include <string>
#include <vector>

#include "production/inputs.hpp"

// Choosing a clip among those that were read.

namespace troupe::production {

/// A timeline that the user asked to see.
struct Pick {
  const Document* document = nullptr;
  std::string clip;
};

[[nodiscard]] Result<Pick> find_clip(const std::vector<Document>& documents, const std::string& clip);

/// Says so if `input` had others.
[[nodiscard]] Result<Pick> first_clip(const std::vector<Document>& documents, const std::string& input,
                                      Listener& listener);

}  // namespace troupe::production
