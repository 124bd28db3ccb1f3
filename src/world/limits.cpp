#include "world/limits.hpp"

#include <fmt/core.h>

namespace troupe::world {

Result<std::string> fitting(std::string value) {
  if (value.size() <= limits::value_bytes) return value;
  return failure(
      "", fmt::format("a value of {} bytes is over the limit of {}", value.size(), limits::value_bytes));
}

}  // namespace troupe::world
