#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::fuzz {

/// One change that usually leaves JSON, XML or a schema well formed, and so gets past the parser: an extreme
/// number, another of the text's names, a value of another type, or a part doubled or dropped.
std::string with_a_token_changed(std::string_view text, std::uint64_t seed);

}  // namespace troupe::fuzz
