#pragma once

#include <string>
#include <string_view>

#include "formats/common/format.hpp"

namespace troupe {

/// Whether the file is text that begins as JSON does, whatever may be wrong with it further on.
bool looks_like_json(std::string_view bytes);

enum class Medium {
  other,
  sound,  ///< Or a video, which may have some.
  png,
};

/// By a file's first 512 bytes.
Medium medium_of(std::string_view start);

/// For a file that no format recognises, a clause such as "the file is a PNG picture".
std::string what_it_seems(const Source& source);

}  // namespace troupe
