#include "avatar/bone_label.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "avatar/humanoid.hpp"
#include "base/name_words.hpp"
#include "base/text.hpp"

namespace troupe {
namespace {

struct Spellings {
  std::string_view part;
  std::string_view words;
};

constexpr std::array<Spellings, 21> dictionary{{
    {"Spine", "spine chest upperchest waist abdomen torso abdomenlower abdomenupper chestlower chestupper"},
    {"Neck", "neck necktwist necklower"},
    {"Head", "head"},
    {"Eye", "eye faceeye eyeball"},
    {"Jaw", "jaw jawroot lowerjaw jawmaster"},
    {"Clavicle", "clavicle collar collarbone scapula"},
    {"Shoulder", "shoulder shldr"},
    {"UpperArm", "upperarm arm uparm armupper"},
    {"LowerArm", "lowerarm forearm elbow armlower"},
    {"Hand", "hand wrist"},
    {"UpperLeg", "upperleg upleg thigh hip legupper"},
    {"Leg", "leg"},
    {"LowerLeg", "lowerleg calf shin knee leglower"},
    {"Foot", "foot ankle"},
    {"Toes", "toes toe ball"},
    {"Thumb", "thumb thumbmetacarpal"},
    {"Index", "index"},
    {"Middle", "middle mid"},
    {"Ring", "ring"},
    {"Little", "little pinky"},
    {"", "upperjaw inhandindex inhandmiddle inhandring inhandpinky"},  // These only end like a bone's name.
}};

/// Words that name a tool, a kind of node or the midline, or that count along a finger.
constexpr std::string_view fillers =
    "mixamorig cc base j bip c adj def b f armature bone joint jnt bind bend finger proximal intermediate "
    "distal m x stretch";

/// Words that mark an animator's handle, which moves no skin once it has left their tool.
constexpr std::string_view handles = "ik fk org mch ctrl pole target";

constexpr std::size_t longest_name = 200;

bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::size_t end = std::min(list.find(' '), list.size());
    if (list.substr(0, end) == word) return true;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return false;
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/// In lower case. Only English names are known, so other letters merely part the words.
std::vector<std::string> words_of(std::string_view name) {
  std::string ascii(name);
  std::replace_if(
      ascii.begin(), ascii.end(), [](unsigned char letter) { return letter >= 0x80; }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : words_in_name(ascii)) words.push_back(lower_case(word));
  return words;
}

/// Moves the side that `word` is, or begins with, into `label`.
void take_side(std::string& word, BoneLabel& label) {
  for (const std::string_view side : {"left", "right"}) {
    if (word != side.substr(0, 1) && !word.starts_with(side)) continue;
    label.side = side;
    word.erase(0, side.size());
  }
}

/// The part, in rigs that tell it by a number.
std::string_view numbered_part(std::span<const std::string> words) {
  if (words.size() < 2) return {};
  const std::string& word = words[words.size() - 2];
  const std::string& number = words.back();
  if (word == "spine" && is_among(number, "004 005")) return "Neck";  // Rigify.
  if (word == "spine" && number == "006") return "Head";
  const auto digit = static_cast<std::size_t>(number[0] - '0');
  if (words[0] == "bip" && word == "finger" && digit < finger_names.size())
    return finger_names[digit];  // Biped.
  return {};
}

}  // namespace

BoneLabel label_of(std::string_view node_name) {
  node_name.remove_prefix(node_name.find_last_of(":|") + 1);  // A namespace, such as "mixamorig:".
  if (node_name.size() > longest_name) return {};
  const std::vector<std::string> words = words_of(node_name);

  BoneLabel label;
  std::vector<std::string> telling;
  for (std::string word : words) {
    if (is_among(word, handles)) return {};
    take_side(word, label);
    if (!word.empty() && !is_digit(word[0]) && !is_among(word, fillers)) telling.push_back(std::move(word));
  }
  if (const auto part = numbered_part(words); !part.empty()) return {part, label.side, 1};

  // The longest ending that is known decides, so any prefix is allowed, but no "Twist" or "End" after it.
  for (; label.doubt < telling.size(); ++label.doubt) {
    std::string ending;
    for (std::size_t i = label.doubt; i < telling.size(); ++i) ending += telling[i];
    for (const Spellings& spellings : dictionary)
      if (is_among(ending, spellings.words)) return {spellings.part, label.side, label.doubt};
  }
  return {};
}

}  // namespace troupe
