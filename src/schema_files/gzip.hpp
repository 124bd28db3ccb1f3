#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe {

bool is_gzip(std::string_view bytes);

/// The same bytes always give the same result.
std::string gzip(std::string_view bytes);

/// Stops as soon as there would be more than `max_bytes`.
[[nodiscard]] Result<std::string> gunzip(std::string_view bytes, std::size_t max_bytes);

}  // namespace troupe
