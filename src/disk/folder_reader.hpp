#pragma once

#include <filesystem>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe {

/// `folder / name`, or else the one entry that differs only in letter case, as files from Windows and macOS
/// often do.
std::filesystem::path entry_named(const std::filesystem::path& folder, const std::filesystem::path& name);

/// Where `relative` leads from `folder`, with links followed, unless any step leaves the folder. Nothing need
/// be there yet. A name that matches no file exactly may differ in letter case.
[[nodiscard]] Result<std::filesystem::path> resolve_within(const std::filesystem::path& folder,
                                                           std::string_view relative);

}  // namespace troupe
