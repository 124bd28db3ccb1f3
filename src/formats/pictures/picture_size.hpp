#pragma once

#include <fmt/format.h>

#include <cstdint>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::pictures {

[[nodiscard]] inline Result<void> check_picture_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) return failure("", "the picture has no pixels");
  if (width <= limits::picture_side && height <= limits::picture_side) return {};
  return failure("", fmt::format("the picture is {0} × {1} pixels, over the limit of {2} × {2}", width,
                                 height, limits::picture_side));
}

}  // namespace troupe::pictures
