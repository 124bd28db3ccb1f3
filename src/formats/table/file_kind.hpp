#pragma once

#include <string>
#include <string_view>

#include "formats/common/format.hpp"

namespace troupe {

/// Whether the file is text that begins as JSON does, whatever may be wrong with it further on.
bool looks_like_json(std::string_view bytes);

/// For a file that no format recognises, a clause such as "the file is a PNG picture".
std::string what_it_seems(const Source& source);

}  // namespace troupe
