#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// Undoes a URI's escapes. A percent sign that starts none stands for itself, since many exporters encode
/// nothing.
std::string percent_decoded(std::string_view text);

/// Escapes all but letters, digits, "-._" and those of `kept`.
std::string percent_encoded(std::string_view text, std::string_view kept = {});

}  // namespace troupe
