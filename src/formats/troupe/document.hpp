#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_records.hpp"
#include "troupe/score/score.hpp"

namespace troupe::troupe_file {

inline constexpr std::string_view version_member = "troupe";
inline constexpr int present_version = 1;

/// A score as read, before its rules are checked.
struct Draft {
  Score score;
  /// Where each of the score's effects and timelines was written.
  std::vector<const Json*> effect_sources;
  std::vector<const Json*> timeline_sources;
  /// The effects and timelines that were left out because they could not be read.
  std::vector<std::string> unreadable;
};

/// `document` is of the present version. An effect or timeline that cannot be read is an error in `report`.
[[nodiscard]] Result<Draft> read_document(const Json& document, Report& report);

/// One track by itself. The score's rules are not checked.
[[nodiscard]] Result<Track> read_track(const Json& json, Report& report);

/// The draft without each effect and timeline that breaks a rule or launches a missing one, which are errors
/// in `report`. Fails if the score breaks a rule as a whole.
[[nodiscard]] Result<Score> keep_valid(Draft draft, Report& report);

Json write_document(const Score& score, Report& report);

}  // namespace troupe::troupe_file
