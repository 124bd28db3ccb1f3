#pragma once

#include <optional>
#include <string_view>

#include "troupe/player/body.hpp"

namespace troupe::haptics {

/// The channel of this name, if it is one of touch's. Any body may have them.
std::optional<Channel> channel_named(std::string_view name);

}  // namespace troupe::haptics
