#pragma once

#include <vector>

#include "formats/vector/lane.hpp"
#include "troupe/robot/sequence_lengths.hpp"

namespace troupe::vector {

/// Whether any lane has more than `limit` keys. Sprite boxes have no limit.
bool has_lane_longer_than(const std::vector<Lane>& lanes, std::size_t limit);

/// Adds a silent audio key if the robot would otherwise finish the clip before `end`, which is on a tick.
void pad_to(Time end, std::vector<Lane>& lanes);

/// Cuts fitted lanes into clips that are within the robot's limit, and that show the same when played one
/// after another. Each starts at zero.
std::vector<std::vector<Lane>> split(std::vector<Lane> lanes, const robot::SequenceLengths& lengths);

}  // namespace troupe::vector
