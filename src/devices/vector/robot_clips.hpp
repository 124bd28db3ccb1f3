#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/json.hpp"
#include "troupe/formats/common/options.hpp"
#include "troupe/score/score.hpp"

namespace troupe::devices::vector {

/// A clip as the robot loads it.
struct RobotClip {
  std::string name;
  Json keys;
  Time length;
  std::vector<std::string> sprites;

  [[nodiscard]] std::string file_text() const;
};

/// The timeline that `options.only_clip` names, as one clip, or as several to play in turn if it has more
/// keys than one may. What is lost goes to `report`. Fails if the robot would reject it.
[[nodiscard]] Result<std::vector<RobotClip>> clips_for_robot(const Score& score, const ExportOptions& options,
                                                             Report& report);

/// `name` as one word for the robot's console, which splits at spaces. It is a safe name for a file too.
std::string console_word(std::string_view name);

}  // namespace troupe::devices::vector
