#pragma once

#include <string>

namespace troupe::studio {

/// What a page gets for a command.
struct Reply {
  std::string json;  ///< An object with "report", and either "value" or "error".
  std::string bytes;
};

}  // namespace troupe::studio
