#include "cast/sound_naming.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "score/sound_files.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe {

bool has_unnamed_sounds(const Score& score) {
  bool found = false;
  for_each_sound_id(score,
                    [&](const SoundId& sound) { found = found || (sound.name.empty() && sound.id != 0); });
  return found;
}

std::set<std::string> json_twins_of(const Score& score) {
  std::set<std::string> twins;
  for (const Timeline& timeline : score.timelines) twins.insert(lower_case(timeline.name) + ".json");
  return twins;
}

void learn_sound_names_in(std::string_view bytes, SoundNames& names) {
  Report ignored;  // These clips are only a dictionary here.
  if (const auto imported = read_score(bytes, ignored)) learn_sound_names(imported->score, names);
}

}  // namespace troupe
