#include "world/limits.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::world {

Result<std::string> fitting(Result<std::string> value, std::size_t most_bytes) {
  most_bytes = std::min(most_bytes, limits::value_bytes);
  if (!value || value->size() <= most_bytes) return value;
  return failure("", fmt::format("a value of {} bytes is over the limit of {}", value->size(), most_bytes));
}

}  // namespace troupe::world
