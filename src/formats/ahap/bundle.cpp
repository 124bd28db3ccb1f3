#include "formats/ahap/bundle.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/files.hpp"
#include "formats/touch/importing.hpp"
#include "score/file_paths.hpp"

namespace troupe::ahap {

void bundle_audio(Score& score,
                  const std::function<std::optional<std::string>(const std::string& path)>& copy) {
  std::map<std::string, std::optional<std::string>> copies;
  for_each_media(score, [&](Media& media, Track& track) {
    // A score may name any file, so only what is sound by its name is copied.
    constexpr std::array sounds{".wav", ".caf", ".aif", ".aiff", ".m4a", ".mp3", ".aac", ".flac", ".mp4"};
    if (track.mute || std::find(sounds.begin(), sounds.end(), paths::extension(media.path)) == sounds.end())
      return;
    const auto [entry, is_new] = copies.try_emplace(media.path);
    if (is_new) entry->second = copy(media.path);
    if (!entry->second) return;
    media.path = *entry->second;
    if (touch::kept(track.extras, "ahap", "path") != nullptr)
      touch::keep(track.extras, "ahap", "path", media.path);
  });
}

}  // namespace troupe::ahap
