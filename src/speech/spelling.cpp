#include "speech/spelling.hpp"

#include <algorithm>
#include <array>

namespace troupe::speech {
namespace {

/// The first rule whose letters match is used. `^` and `$` stand for the word's ends, and `=` after a vowel
/// for one consonant and a last, silent e.
struct Rule {
  std::string_view letters;
  std::string_view phones;
};

// clang-format off
constexpr auto rules = std::to_array<Rule>({
    {"^kn", "N"}, {"^gn", "N"}, {"^ps", "S"}, {"^pn", "N"}, {"^wr", "R"}, {"^x", "Z"}, {"^y", "Y"}, {"^mc", "M AH K"},
    {"tion", "SH AH N"}, {"sion", "ZH AH N"}, {"ture", "CH ER"}, {"ough", "AO"}, {"augh", "AO"}, {"eigh", "EY"},
    {"igh", "AY"}, {"tch", "CH"}, {"dge", "JH"}, {"sch", "SH"}, {"chr", "K R"}, {"ous$", "AH S"}, {"que$", "K"},
    {"mb$", "M"}, {"mn$", "M"}, {"le$", "AH L"}, {"ed$", "D"}, {"es$", "Z"}, {"ce$", "S"}, {"ge$", "JH"}, {"e$", ""},
    {"ey$", "IY"}, {"y$", "IY"}, {"i$", "IY"}, {"o$", "OW"}, {"a$", "AH"}, {"u$", "UW"}, {"ah$", "AA"}, {"oh$", "OW"},
    {"a=", "EY"}, {"e=", "IY"}, {"i=", "AY"}, {"y=", "AY"}, {"o=", "OW"}, {"u=", "UW"},
    {"ch", "CH"}, {"sh", "SH"}, {"zh", "ZH"}, {"th", "TH"}, {"ph", "F"}, {"wh", "W"}, {"gh", "G"}, {"kh", "K"},
    {"ck", "K"}, {"ng", "NG"}, {"qu", "K W"}, {"ce", "S EH"}, {"ci", "S IH"}, {"cy", "S IY"},
    {"ai", "EY"}, {"ay", "EY"}, {"au", "AO"}, {"aw", "AO"}, {"ea", "IY"}, {"ee", "IY"}, {"ei", "AY"}, {"ey", "EY"},
    {"eu", "UW"}, {"ew", "UW"}, {"ie", "IY"}, {"oa", "OW"}, {"oe", "OW"}, {"oi", "OY"}, {"oy", "OY"}, {"oo", "UW"},
    {"ou", "AW"}, {"ow", "OW"}, {"ue", "UW"}, {"ui", "UW"}, {"ar", "AA R"}, {"or", "AO R"}, {"er", "ER"},
    {"ir", "ER"}, {"ur", "ER"},
    {"a", "AE"}, {"b", "B"}, {"c", "K"}, {"d", "D"}, {"e", "EH"}, {"f", "F"}, {"g", "G"}, {"h", "HH"}, {"i", "IH"},
    {"j", "JH"}, {"k", "K"}, {"l", "L"}, {"m", "M"}, {"n", "N"}, {"o", "AA"}, {"p", "P"}, {"q", "K"}, {"r", "R"},
    {"s", "S"}, {"t", "T"}, {"u", "AH"}, {"v", "V"}, {"w", "W"}, {"x", "K S"}, {"y", "IH"}, {"z", "Z"}});
// clang-format on

constexpr std::string_view vowels = "aeiouy";

/// How many letters of `word` the rule takes at `at`. 0 if it does not match.
std::size_t match(std::string_view letters, std::string_view word, std::size_t at) {
  if (letters.starts_with('^')) return at == 0 ? match(letters.substr(1), word, at) : 0;
  const char ending = letters.back();
  if (ending == '$' || ending == '=') letters.remove_suffix(1);
  if (!word.substr(at).starts_with(letters)) return 0;
  const std::string_view after = word.substr(at + letters.size());
  // An e that is the word's only vowel is not silent.
  if (ending == '$' && (!after.empty() || (letters[0] == 'e' && word.find_first_of(vowels) == at))) return 0;
  if (ending == '=' &&
      (after.size() != 2 || after[1] != 'e' || vowels.find(after[0]) != std::string_view::npos))
    return 0;
  return letters.size();
}

}  // namespace

std::string sound_out(std::string_view word) {
  std::string phones;
  for (std::size_t at = 0; at < word.size();) {
    const auto* rule = std::find_if(rules.begin(), rules.end(),
                                    [&](const Rule& each) { return match(each.letters, word, at) > 0; });
    const bool is_doubled = at > 0 && word[at] == word[at - 1];
    const bool is_heard = rule != rules.end() && !is_doubled;
    if (is_heard && !rule->phones.empty()) phones.append(phones.empty() ? "" : " ").append(rule->phones);
    at += is_heard ? match(rule->letters, word, at) : 1;
  }
  return phones;
}

}  // namespace troupe::speech
