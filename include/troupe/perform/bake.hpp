#pragma once

#include <optional>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/player/clip.hpp"
#include "troupe/robot/sequence_lengths.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

struct BakeOptions {
  std::optional<Profile> profile;  ///< The timeline's own by default. It covers the timelines inside it too.
  robot::SequenceLengths sequence_lengths;
};

/// Validates the named timeline, with all that it launches, and packs it. Repeats are never unrolled.
[[nodiscard]] Result<Clip> bake(const Score& score, std::string_view timeline,
                                const BakeOptions& options = {});

/// The body that shows all of `clip`: Vector's channels first, if the clip uses any part of the robot, and
/// then every other channel that it names, each resting at zero.
Body body_for(const Clip& clip);
Body body_for(std::span<const Clip> clips);

/// Adds to `report` each rule that `score` breaks, and what would surprise its author in playback.
void check(const Score& score, Report& report);

}  // namespace troupe
