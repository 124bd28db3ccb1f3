#pragma once

#include <span>
#include <string_view>

#include "base/asset.hpp"

// The project's assets/ folder. A program holds only the parts that it calls for.

namespace troupe::assets {

/// Each is a folder's files, sorted by their paths within it.
std::span<const Asset> characters();
std::span<const Asset> loops();
std::span<const Asset> presets();
std::span<const Asset> puppet();

std::string_view head();

/// Empty if there is no such file.
std::string_view find(std::span<const Asset> folder, std::string_view path);

}  // namespace troupe::assets
