#pragma once

#include <span>
#include <string_view>

#include "base/asset.hpp"

namespace troupe {

/// The project's assets/ folder, sorted by path.
std::span<const Asset> assets();

/// Empty if there is no such file.
std::string_view asset(std::string_view path);

}  // namespace troupe
