#pragma once

#include <optional>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// For a format that has no repeats or nesting: the named timeline's moves, drives, turns, signals, sounds,
/// sprites, flipbooks and media, those of the timelines that it launches included, each at every time that it
/// plays, up to `until`. Each source track gives one track, sorted by time; silent tracks give none. `end` is
/// set to where playing stops. Curves and effects are left out, since they have to be sampled.
[[nodiscard]] Result<Timeline> unroll_items(const Score& score, std::string_view timeline,
                                            std::optional<Time> until);

/// As `extract_timeline`, with every track sorted by time. Fails if there is no such timeline.
[[nodiscard]] Result<Score> playable_part(const Score& score, std::string_view timeline);

/// How much of a timeline that plays for `length` to render or export. Fails past the limit of 24 hours.
[[nodiscard]] Result<Time> finite_length(std::string_view timeline, Time length, std::optional<Time> until);

}  // namespace troupe
