#pragma once

#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// Every rule that `score` breaks, each as an error that names the item.
[[nodiscard]] Report validate(const Score& score);

/// How long each timeline plays, in order, with its repeats and its launches' tails. One that launches an
/// endless effect is endless. Fails with the first rule that the score breaks.
[[nodiscard]] Result<std::vector<Time>> played_lengths(const Score& score);

}  // namespace troupe
