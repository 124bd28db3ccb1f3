#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::production {

/// If `file` is a group or a trigger map, a remedy with a command that plays it.
std::optional<std::string> how_to_play(const std::filesystem::path& file, std::string_view bytes);

}  // namespace troupe::production
