#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// Every rule that `score` breaks, each as an error that names the item.
[[nodiscard]] Report validate(const Score& score);

}  // namespace troupe
