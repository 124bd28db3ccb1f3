#include "score/sound_files.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace troupe {

bool is_sound_file(std::string_view path) {
  constexpr std::array<std::string_view, 18> extensions{".3gp", ".aac", ".aif",  ".aifc", ".aiff", ".amr",
                                                        ".au",  ".caf", ".flac", ".m4a",  ".mka",  ".mp3",
                                                        ".oga", ".ogg", ".opus", ".wav",  ".webm", ".wma"};
  const std::string name = lower_case(path.substr(path.rfind('/') + 1));
  return !name.starts_with('.') && std::any_of(extensions.begin(), extensions.end(),
                                               [&](std::string_view each) { return name.ends_with(each); });
}

std::string_view sound_name_of(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path.substr(0, path.rfind('.'));
}

std::optional<std::uint32_t> decimal_id_of(std::string_view path) {
  return number_in<std::uint32_t>(sound_name_of(path));
}

std::map<std::uint32_t, std::size_t> index_sound_files(std::span<const std::string> paths, Report& report) {
  // Names go first, because they also tell what a bare id is called.
  std::map<std::uint32_t, std::size_t> files;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (!is_sound_file(paths[index])) continue;
    const auto [kept, is_new] = files.emplace(SoundId::named(sound_name_of(paths[index])).id, index);
    if (is_new) continue;
    report.items.push_back({.severity = Severity::note,
                            .file = paths[index],
                            .cause = "is not used, as " + paths[kept->second] + " is the same sound"});
  }
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::optional<std::uint32_t> id = decimal_id_of(paths[index]);
    if (id && is_sound_file(paths[index])) files.emplace(*id, index);
  }
  return files;
}

}  // namespace troupe
