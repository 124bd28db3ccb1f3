#include "cast/assets.hpp"

namespace troupe::assets {

std::string_view find(std::span<const Asset> folder, std::string_view path) {
  for (const Asset& each : folder) {
    if (each.path == path) return each.bytes;
  }
  return {};
}

}  // namespace troupe::assets
