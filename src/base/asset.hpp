#pragma once

#include <string_view>

namespace troupe {

/// A file that is built into a library.
struct Asset {
  std::string_view path;  ///< Within its folder, such as "idle.troupe".
  std::string_view bytes;
};

}  // namespace troupe
