#pragma once

#include <optional>
#include <string_view>

#include "score/playable.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// For a format that has no repeats or nesting: the named timeline's moves, drives, turns, signals, sounds,
/// sprites, flipbooks and media, those of the timelines that it launches included, each at every time that it
/// plays, up to `until`. Each source track gives one track, sorted by time; silent tracks give none. `end` is
/// set to where playing stops. Curves and effects are left out, since they have to be sampled. A launched
/// timeline's drives and turns are cut where it stops.
[[nodiscard]] Result<Timeline> unroll_items(const Score& score, std::string_view timeline,
                                            std::optional<Time> until);

}  // namespace troupe
