#pragma once

#include <string>
#include <string_view>

namespace troupe::vector {

/// Turns flatc's dialect into JSON by quoting its bare names and its `nan` and `inf`. Lines stay where they
/// were.
std::string quote_bare_words(std::string_view text);

}  // namespace troupe::vector
