#pragma once

#include <cstdint>
#include <optional>

#include "player/clip_data.hpp"
#include "troupe/robot/sequence_lengths.hpp"

namespace troupe::robot {

/// Records in each of the clip's sprite keys and flipbooks after how many frames it runs out. The count
/// replaces their extras, which playback has no other use for.
void note_frame_counts(Clip::Data& clip, const SequenceLengths& sequence_lengths);

/// The count in a packed item's extras. Empty if it stays up: it holds or loops, or is a picture or unknown.
std::optional<std::int64_t> frame_count(const Extras& extras);

}  // namespace troupe::robot
