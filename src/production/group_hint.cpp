#include "production/group_hint.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "production/inputs.hpp"
#include "troupe/formats/vector/assets.hpp"

namespace troupe::production {
namespace {

std::string shell_word(const std::string& word) {
  if (word.find_first_of(" \t!\"#$&'()*;<>?[\\]`{|}~") == std::string::npos) return word;
  return single_quoted(word);
}

}  // namespace

std::optional<std::string> how_to_play(const fs::path& file, std::string_view bytes) {
  const bool is_group = vector_asset_kind(bytes) == VectorAsset::group;
  const auto triggers = read_trigger_map(bytes);
  if (!is_group && (!triggers || triggers->empty())) return std::nullopt;
  const std::string name = shell_word(is_group ? file.stem().string() : triggers->begin()->first);

  const fs::path beside = file.has_parent_path() ? file.parent_path() : ".";
  const auto clips = folder_near(file, "animations");
  const auto usual = folder_near(clips.value_or(beside), is_group ? "animationGroups" : "cladToFileMaps");
  const bool is_found_unaided = clips && usual && lies_in(file, *usual);
  return fmt::format("play it with --trigger, as in `troupe render {} --trigger {}{} -o out.gif`{}",
                     clips ? shell_word(clips->string()) : "CLIPS", name,
                     is_found_unaided ? "" : " --assets " + shell_word(beside.string()),
                     clips ? "" : ", where CLIPS is the file or folder of its clips");
}

}  // namespace troupe::production
