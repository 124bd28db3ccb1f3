#pragma once

#include <algorithm>
#include <vector>

#include "score/outline.hpp"

namespace troupe {

/// At most how many of these one play of a timeline starts, with its repeats and all that it launches. The
/// counts can pass any integer's range.
struct PlayCounts {
  double launches = 0;  ///< With the delayed sound parameters that may be carried as launches.
  double motor_moves = 0;
  double cues = 0;  ///< Events, sounds and markers.

  static constexpr double most_per_second = 1e4;

  [[nodiscard]] double total() const { return launches + motor_moves + cues; }
  /// A player passes each one by one, so more than that for this long is a burden to its host.
  [[nodiscard]] bool floods(Time duration) const {
    return total() > most_per_second * std::max(duration, 10_ms).seconds();
  }
};

/// For each timeline of a valid score, in time proportional to the score as written.
std::vector<PlayCounts> count_plays(const Score& score, const Outline& outline);

}  // namespace troupe
