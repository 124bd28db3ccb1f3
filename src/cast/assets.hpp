#pragma once

#include <span>
#include <string_view>

namespace troupe {

/// A file of the project's assets/ folder, built into the library.
struct Asset {
  std::string_view path;  ///< Such as "loops/idle.troupe".
  std::string_view bytes;
};

/// Sorted by path.
std::span<const Asset> assets();

/// Empty if there is no such file.
std::string_view asset(std::string_view path);

}  // namespace troupe
