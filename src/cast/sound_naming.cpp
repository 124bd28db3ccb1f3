#include "cast/sound_naming.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe {
namespace {

bool has_unnamed_id(const SoundCue& cue) {
  bool found = false;
  const auto look_at = [&](const SoundId& sound) { found = found || (sound.name.empty() && sound.id != 0); };
  for (const auto& group : cue.groups) {
    for (const SoundChoice& choice : group) look_at(choice.sound);
  }
  for (const auto* settings : {&cue.states, &cue.switches}) {
    for (const SoundSetting& setting : *settings) {
      look_at(setting.group);
      look_at(setting.state);
    }
  }
  for (const SoundParameter& parameter : cue.parameters) look_at(parameter.parameter);
  return found;
}

}  // namespace

bool has_unnamed_sounds(const Score& score) {
  for (const Timeline& timeline : score.timelines) {
    for (const Track& track : timeline.tracks) {
      const auto* cues = std::get_if<Sounds>(&track.content);
      if (cues != nullptr && std::any_of(cues->items.begin(), cues->items.end(), has_unnamed_id)) return true;
    }
  }
  return false;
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
