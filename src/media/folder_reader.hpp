#pragma once

#include <filesystem>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe::media {

/// Where `relative` leads from `folder`, with links followed, unless any step leaves the folder. Nothing need
/// be there yet. A name that matches no file exactly may differ in letter case.
[[nodiscard]] Result<std::filesystem::path> resolve_within(const std::filesystem::path& folder,
                                                           std::string_view relative);

}  // namespace troupe::media
