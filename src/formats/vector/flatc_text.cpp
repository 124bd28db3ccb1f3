#include "formats/vector/flatc_text.hpp"

#include <algorithm>

namespace troupe::vector {
namespace {

bool is_in_word(char c) {
  const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  return letter || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

std::size_t length_through(std::string_view text, std::string_view closing) {
  return std::min(text.find(closing, 2), text.size()) + closing.size();
}

// Of the string, comment, word or single character that begins `text`. It may overshoot the end.
std::size_t token_length(std::string_view text) {
  if (text.starts_with("//")) return length_through(text, "\n");
  if (text.starts_with("/*")) return length_through(text, "*/");
  std::size_t length = 1;
  if (text.front() == '"') {
    while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
    return length + 1;
  }
  while (is_in_word(text.front()) && length < text.size() && is_in_word(text[length])) ++length;
  return length;
}

bool needs_quotes(std::string_view token, std::string_view rest) {
  if (!is_in_word(token.front())) return false;
  const std::size_t next = rest.find_first_not_of(" \t");
  if (next != std::string_view::npos && rest[next] == ':') return true;
  return token == "nan" || token == "-nan" || token == "inf" || token == "-inf";
}

}  // namespace

std::string quote_bare_words(std::string_view text) {
  std::string json;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    const std::string_view quote = needs_quotes(token, text) ? "\"" : "";
    json.append(quote).append(token).append(quote);
  }
  return json;
}

}  // namespace troupe::vector
