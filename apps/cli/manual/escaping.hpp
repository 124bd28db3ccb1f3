#pragma once

#include <string>
#include <string_view>

namespace troupe::cli::manual {

/// With a backslash before each of the `special` characters.
inline std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

}  // namespace troupe::cli::manual
