#pragma once

#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe::schema {

/// The bytes that a string stands for, given what is between its quotes. The escapes are C's, as protobuf
/// has them.
[[nodiscard]] Result<std::string> unescape(std::string_view text);

}  // namespace troupe::schema
