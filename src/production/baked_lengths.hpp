#pragma once

#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/robot/sequence_lengths.hpp"
#include "troupe/score/score.hpp"

namespace troupe::production {

/// The duration that `bake` gives each timeline, in order, without searching the score once for each.
[[nodiscard]] Result<std::vector<Time>> baked_lengths(const Score& score,
                                                      const robot::SequenceLengths& sequence_lengths);

}  // namespace troupe::production
