#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

namespace troupe::robot {

/// The number of frames in the user's picture or sequence of this name, if they have one. A flipbook's length
/// depends on it. May be left empty.
using SequenceLengths = std::function<std::optional<std::size_t>(std::string_view name)>;

}  // namespace troupe::robot
