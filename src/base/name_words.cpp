#include "base/name_words.hpp"

namespace troupe {
namespace {

enum class Letter { separator, upper, lower, digit };

Letter letter_kind(char letter) {
  if (letter >= 'A' && letter <= 'Z') return Letter::upper;
  if (letter >= '0' && letter <= '9') return Letter::digit;
  const bool is_beyond_ascii = static_cast<unsigned char>(letter) >= 0x80;
  return is_beyond_ascii || (letter >= 'a' && letter <= 'z') ? Letter::lower : Letter::separator;
}

bool begins_word(std::string_view name, std::size_t at) {
  const Letter before = at > 0 ? letter_kind(name[at - 1]) : Letter::separator;
  const Letter here = letter_kind(name[at]);
  if (before != Letter::upper) return here != before;
  const bool precedes_lower = at + 1 < name.size() && letter_kind(name[at + 1]) == Letter::lower;
  return here == Letter::digit || (here == Letter::upper && precedes_lower);
}

}  // namespace

std::vector<std::string_view> words_in_name(std::string_view name) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0, start = 0; at < name.size(); ++at) {
    if (letter_kind(name[at]) == Letter::separator) continue;
    if (begins_word(name, at)) {
      start = at;
      words.emplace_back();
    }
    words.back() = name.substr(start, at + 1 - start);
  }
  return words;
}

}  // namespace troupe
