#include "mutation.hpp"

#include <array>
#include <cctype>
#include <vector>

#include "troupe/base/random.hpp"

namespace troupe::fuzz {
namespace {

constexpr std::array extremes{
    "0",      "-0",         "1",          "-1",          "2",         "0.001",
    "0.5",    "1e-9",       "1e-40",      "5e-324",      "33",        "255",
    "256",    "65536",      "900000",     "86400000",    "999999999", "2147483647",
    "1e12",   "4294967295", "4294967296", "-2147483648", "9e15",      "9223372036854775807",
    "3.4e38", "-3.4e38",    "1e39",       "1.7e308",     "-1.7e308"};
constexpr std::array other_values{"[]", "{}", "null", "true", "\"\"", "\"endless\"", "[[]]", "[0, 1]"};

struct Tokens {
  std::vector<std::string_view> numbers;
  std::vector<std::string_view> words;
  std::vector<std::string_view> parts;  // Brackets with their content, and lines.
};

Tokens tokens_in(std::string_view text) {
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                                std::string_view("_.-").find(text[at]) != std::string_view::npos);
  };
  Tokens tokens;
  std::vector<std::size_t> open;
  for (std::size_t at = 0, end = 0, line = 0; at < text.size(); at = end) {
    const char first = text[at];
    for (end = at + 1; is_in_word(at) && is_in_word(end);) ++end;
    if (is_in_word(at)) {
      const bool is_number = first == '-' || (first >= '0' && first <= '9');
      (is_number ? tokens.numbers : tokens.words).push_back(text.substr(at, end - at));
    } else if (first == '{' || first == '[') {
      open.push_back(at);
    } else if ((first == '}' || first == ']') && !open.empty()) {
      tokens.parts.push_back(text.substr(open.back(), end - open.back()));
      open.pop_back();
    } else if (first == '\n') {
      tokens.parts.push_back(text.substr(line, end - line));
      line = end;
    }
  }
  return tokens;
}

}  // namespace

std::string with_a_token_changed(std::string_view text, std::uint64_t seed) {
  const Tokens tokens = tokens_in(text);
  std::uint64_t draws = 0;
  const auto draw = [&](std::size_t count) { return Random(seed).at(draws++).bits() % count; };
  const auto any = [&](const auto& list) -> std::string_view {
    return list.empty() ? text.substr(0, 0) : list[draw(list.size())];
  };
  const auto replacing = [&](std::string_view token, std::string_view other) {
    return std::string(text).replace(token.data() - text.data(), token.size(), other);
  };
  const std::string_view number = any(tokens.numbers);
  const std::string_view word = any(tokens.words);
  const std::string_view part = any(tokens.parts);
  switch (draw(12)) {
    case 0: return replacing(number, any(tokens.numbers));
    case 1:
    case 2: return replacing(word, any(tokens.words));
    case 3: return replacing(draw(2) == 0 ? number : part, any(other_values));
    case 4: return replacing(part, any(tokens.parts));
    case 5: return replacing(part, {});
    case 6: return replacing(part, std::string(part).append(part.ends_with('\n') ? "" : ",").append(part));
    default: return replacing(number, any(extremes));
  }
}

}  // namespace troupe::fuzz
