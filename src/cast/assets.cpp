#include "cast/assets.hpp"

namespace troupe {

std::string_view asset(std::string_view path) {
  for (const Asset& each : assets()) {
    if (each.path == path) return each.bytes;
  }
  return {};
}

}  // namespace troupe
