#include "cast/rig_names.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "base/name_words.hpp"
#include "base/text.hpp"

namespace troupe::rigging {
namespace {

constexpr std::size_t longest_name = 200;
constexpr std::size_t most_words_compared = 8;

/// Words that tools put before a name.
constexpr std::array<std::string_view, 19> fillers = {
    "blend", "shape", "shapes", "blendshape", "bs",   "morph",      "target",      "key",     "vrc",   "vrm",
    "ctrl",  "face",  "facial", "facs",       "expr", "expression", "expressions", "emotion", "preset"};

struct Word {
  std::string text;
  bool ends_namespace = false;  // As "vrc" does in "vrc.v_aa".

  [[nodiscard]] bool is_side() const { return text == "left" || text == "right"; }
  [[nodiscard]] bool is_number() const { return text[0] >= '0' && text[0] <= '9'; }
};

std::vector<Word> words_of(std::string_view name) {
  std::vector<Word> words;
  const std::vector<std::string_view> parts = words_in_name(name);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t end = parts[i].data() + parts[i].size() - name.data();
    const std::size_t next = i + 1 < parts.size() ? parts[i + 1].data() - name.data() : name.size();
    const std::string_view gap = name.substr(end, next - end);
    Word& word = words.emplace_back(Word{lower_case(parts[i])});
    word.ends_namespace =
        gap.find("__") != std::string_view::npos || gap.find_first_of(".:|/") != std::string_view::npos;
    if (word.text == "l") word.text = "left";
    if (word.text == "r") word.text = "right";
  }
  // Blender numbers a copy: "jawOpen.001".
  if (words.size() > 1 && words.back().is_number() && words[words.size() - 2].ends_namespace)
    words.pop_back();
  return words;
}

std::string key_of(std::span<const Word> words) {
  std::string key;
  std::string sides;
  for (const Word& word : words) (word.is_side() ? sides : key) += word.text;
  return key + sides;
}

}  // namespace

void NameIndex::add(std::string_view name, Entry entry) {
  if (name.size() > longest_name) return;
  const std::vector<Word> words = words_of(name);
  bool drops_meaning = false;
  bool drops_side = false;
  for (std::size_t dropped = 0; dropped < words.size(); ++dropped) {
    if (!drops_side && words.size() - dropped <= most_words_compared)
      endings_[key_of(std::span(words).subspan(dropped))].push_back({entry, dropped, drops_meaning});
    const Word& word = words[dropped];
    drops_side = drops_side || word.is_side();
    drops_meaning = drops_meaning || std::find(fillers.begin(), fillers.end(), word.text) == fillers.end();
    if (word.ends_namespace || word.is_number()) drops_meaning = false;
    if (word.ends_namespace && dropped > 0) drops_side = false;
  }
}

std::vector<NameIndex::Entry> NameIndex::find(std::string_view spellings) const {
  using Rank = std::tuple<bool, std::size_t, std::size_t, std::size_t>;  // It ends with the item.
  std::map<std::size_t, Rank> best;
  for (std::size_t start = 0, end = 0; start < spellings.size(); start = end + 1) {
    end = std::min(spellings.find('|', start), spellings.size());
    const std::vector<Word> words = words_of(spellings.substr(start, end - start));
    const auto found = endings_.find(key_of(words));
    if (found == endings_.end()) continue;
    // One word is too little to know a name by, if what comes before it may change its meaning.
    const bool is_telling =
        std::count_if(words.begin(), words.end(), [](const Word& word) { return !word.is_side(); }) > 1;
    for (const Ending& ending : found->second) {
      if (ending.drops_meaning && !is_telling) continue;
      const Rank rank{ending.drops_meaning, start, ending.words_dropped, ending.entry.item};
      Rank& leader = best.emplace(ending.entry.list, rank).first->second;
      leader = std::min(leader, rank);
    }
  }
  std::vector<Entry> entries;
  entries.reserve(best.size());
  for (const auto& [list, rank] : best) entries.push_back({list, std::get<3>(rank)});
  return entries;
}

}  // namespace troupe::rigging
