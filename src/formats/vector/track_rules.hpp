#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/vector/key_rules.hpp"
#include "troupe/robot/hardware.hpp"
#include "troupe/robot/sequence_lengths.hpp"

// What the robot makes of a track's keys together. Each function adds to `findings`, which has one entry for
// each item of the lane.

namespace troupe::vector {

/// The most that the firmware really loads.
inline constexpr std::size_t most_keys_loaded = robot::max_keys_per_track + 1;

/// Keys out of order, and keys that the tick cursor skips.
void judge_timing(const Lane& lane, std::vector<Findings>& findings);

/// Flipbooks that run into each other, or into `sprites`.
void judge_flipbooks(const Lane& flipbooks, const Lane& sprites, const robot::SequenceLengths& lengths,
                     std::vector<Findings>& findings);

/// When the robot clears the flipbook's box. Empty if the sequence's length is unknown.
std::optional<Time> end_of(const Flipbook& flipbook, const robot::SequenceLengths& lengths);

}  // namespace troupe::vector
