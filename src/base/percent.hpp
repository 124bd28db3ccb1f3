#pragma once

#include <string>
#include <string_view>

namespace troupe {

/// Undoes a URI's escapes. A percent sign that starts none stands for itself, since many exporters encode
/// nothing.
std::string percent_decoded(std::string_view text);

}  // namespace troupe
