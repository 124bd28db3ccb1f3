#pragma once

#include <functional>
#include <optional>
#include <string>

#include "troupe/score/score.hpp"

namespace troupe::ahap {

/// Core Haptics looks for a pattern's audio beside it. `copy` is given the path of each sound that plays,
/// once, and the score then refers to the name that it returns, if any.
void bundle_audio(Score& score,
                  const std::function<std::optional<std::string>(const std::string& path)>& copy);

}  // namespace troupe::ahap
