#pragma once

#include <array>
#include <span>
#include <vector>

#include "formats/vector/clip_file.hpp"
#include "formats/vector/losses.hpp"

namespace troupe::vector {

/// Adds all that Vector would reject (errors), or clamp or skip (warnings), in `file` as it stands.
void check_clips(const ClipFile& file, const robot::SequenceLengths& lengths, Report& report);

/// Where the user wrote each key of each track of an exported clip.
using KeyOrigins = std::array<std::vector<Origin>, all_kinds.size()>;

/// The same for a file that was just exported, with one of `origins` for each clip. What is found is told of
/// the user's own tracks, and the warnings join the export's `losses`.
void check_exported_clips(const ClipFile& file, std::span<const KeyOrigins> origins,
                          const robot::SequenceLengths& lengths, Losses& losses, Report& report);

}  // namespace troupe::vector
