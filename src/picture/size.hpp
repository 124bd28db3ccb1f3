#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::picture {

[[nodiscard]] inline Result<void> check_size(int width, int height) {
  if (std::min(width, height) >= 1 && std::max(width, height) <= limits::picture_side) return {};
  return failure("picture size", fmt::format("cannot draw {} x {} pixels", width, height),
                 fmt::format("give a width and a height from 1 to {}", limits::picture_side));
}

}  // namespace troupe::picture
