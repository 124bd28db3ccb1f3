#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

// Which of a user's files a sound cue plays. Paths have forward slashes.

namespace troupe {

/// By its extension. A hidden file is not.
bool is_sound_file(std::string_view path);

/// A file's stem is its sound's name, or the id in decimal.
std::string_view sound_name_of(std::string_view path);
std::optional<std::uint32_t> decimal_id_of(std::string_view path);

/// For each sound's id, the index of its file among `paths`. A second file for one sound is noted.
std::map<std::uint32_t, std::size_t> index_sound_files(std::span<const std::string> paths, Report& report);

/// Null if there is no file for `sound`.
template <class File>
const File* find_sound_file(const std::map<std::uint32_t, File>& files, const SoundId& sound) {
  auto found = files.find(sound.id);
  if (found == files.end() && !sound.name.empty()) found = files.find(SoundId::named(sound.name).id);
  return found == files.end() ? nullptr : &found->second;
}

/// `AnyCue` is const or not, and `use` is given each id in the same way.
template <class AnyCue, class Use>
void for_each_id_in(AnyCue& cue, const Use& use) {
  for (auto& group : cue.groups) {
    for (auto& choice : group) use(choice.sound);
  }
  for (auto* settings : {&cue.states, &cue.switches}) {
    for (auto& setting : *settings) {
      use(setting.group);
      use(setting.state);
    }
  }
  for (auto& parameter : cue.parameters) use(parameter.parameter);
}

template <class AnyScore, class Use>
void for_each_sound_id(AnyScore& score, const Use& use) {
  for (auto& timeline : score.timelines) {
    for (auto& track : timeline.tracks) {
      auto* sounds = std::get_if<Sounds>(&track.content);
      if (sounds == nullptr) continue;
      for (auto& cue : sounds->items) for_each_id_in(cue, use);
    }
  }
}

}  // namespace troupe
