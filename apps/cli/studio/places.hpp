#pragma once

#include <filesystem>
#include <string>

#include "troupe/base/diagnostic.hpp"

namespace troupe::cli {

/// All that the studio's server touches.
struct Places {
  std::filesystem::path page;    ///< The built page.
  std::filesystem::path folder;  ///< The user's, with links followed.
  std::string first_file;        ///< The name in `folder` of a file to open. May be empty.
  std::filesystem::path drafts;  ///< Of this folder's unsaved edits. Empty if the user has no home.
  std::filesystem::path door;    ///< A page that leads the browser to the studio. Likewise.
};

/// `path` is a folder or a file, or empty for the examples.
[[nodiscard]] Result<Places> find_places(const std::filesystem::path& path);

}  // namespace troupe::cli
