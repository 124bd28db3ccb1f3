#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "troupe/score/score.hpp"

// From a user's files to a world's assets. A pack holds only what is played, and no path above those files.

namespace troupe::show {

/// Where a score's other files are.
struct ScoreFolders {
  std::string media;  ///< The score's own, from which its paths start.
  std::optional<std::string> sounds;
  std::optional<std::string> sprites;
};

/// The named timeline, with all that it launches, and their media, sounds and sprites. A file that is missing
/// is a warning.
[[nodiscard]] Result<std::string> pack_score(const Score& score, std::string_view timeline,
                                             const Files& files, const ScoreFolders& folders, Report& report);

/// `source` is as for `load_actor`. With `sheet`, it is a `.character` that holds that text.
[[nodiscard]] Result<std::string> pack_character(const Files& files, const std::string& source,
                                                 Report& report, std::optional<std::string_view> sheet = {});

}  // namespace troupe::show
