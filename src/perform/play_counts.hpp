#pragma once

#include <vector>

#include "score/outline.hpp"

namespace troupe {

/// At most how many of these one play of a timeline starts, with its repeats and all that it launches. The
/// counts can pass any integer's range.
struct PlayCounts {
  double launches = 0;  ///< With the delayed sound parameters that may be carried as launches.
  double motor_moves = 0;
  double cues = 0;  ///< Events, sounds and markers.
};

/// For each timeline of a valid score, in time proportional to the score as written.
std::vector<PlayCounts> count_plays(const Score& score, const Outline& outline);

}  // namespace troupe
