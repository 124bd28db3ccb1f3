#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe {

std::string to_base64(std::string_view bytes);
/// In the alphabet for URLs, with no padding.
std::string to_base64_url(std::string_view bytes);

/// Takes both alphabets, and skips padding and line breaks. Empty if any other character is met.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace troupe
