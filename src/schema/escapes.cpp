#include "schema/escapes.hpp"

#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "base/text.hpp"

namespace troupe::schema {
namespace {

std::optional<std::uint32_t> take_digits(std::string_view& text, int base, std::size_t least,
                                         std::size_t most) {
  const std::string_view digits = text.substr(0, most);
  std::uint32_t value = 0;
  const std::size_t count =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ptr - digits.data();
  text.remove_prefix(count);
  return count >= least ? std::optional(value) : std::nullopt;
}

bool take_byte(std::string_view& text, int base, std::size_t most_digits, std::string& out) {
  const auto byte = take_digits(text, base, 1, most_digits);
  if (!byte || *byte > 0xFF) return false;
  out += static_cast<char>(*byte);
  return true;
}

bool take_character(std::string_view& text, std::size_t digits, std::string& out) {
  const auto code = take_digits(text, 16, digits, digits);
  if (!code || *code > 0x10FFFF || (*code >= 0xD800 && *code <= 0xDFFF)) return false;
  append_utf8(out, *code);
  return true;
}

/// `text` starts just after the backslash.
bool take_escape(std::string_view& text, std::string& out) {
  constexpr std::string_view letters = "\\\"'?abfnrtv";
  constexpr std::string_view meanings = "\\\"'?\a\b\f\n\r\t\v";
  if (text.empty()) return false;
  const char letter = text[0];
  if (letter >= '0' && letter <= '7') return take_byte(text, 8, 3, out);
  text.remove_prefix(1);
  if (letter == 'x') return take_byte(text, 16, 2, out);
  if (letter == 'u' || letter == 'U') return take_character(text, letter == 'u' ? 4 : 8, out);
  const std::size_t found = letters.find(letter);
  if (found == std::string_view::npos) return false;
  out += meanings[found];
  return true;
}

}  // namespace

Result<std::string> unescape(std::string_view text) {
  std::string out;
  for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
    out += text.substr(0, at);
    const std::string_view escape = text.substr(at);
    text.remove_prefix(at + 1);
    if (!take_escape(text, out)) {
      return failure(
          "", fmt::format("{} is not an escape", as_utf8(escape.substr(0, escape.size() - text.size()))),
          R"(write \\ for a backslash)");
    }
  }
  return out.append(text);
}

}  // namespace troupe::schema
