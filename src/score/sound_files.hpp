#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/items.hpp"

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

}  // namespace troupe
