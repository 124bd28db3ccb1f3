#include "media_paths.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "troupe/media/files.hpp"

namespace troupe::cli {
namespace {

template <class Visit>
void for_each_media(Score& score, const Visit& visit) {
  for (Timeline& timeline : score.timelines) {
    for (Track& track : timeline.tracks) {
      if (auto* media = std::get_if<Media>(&track.content)) visit(*media, track);
    }
  }
}

}  // namespace

void move_media(Score& score, const fs::path& from, const fs::path& to) {
  if (path_from(to, from) == from.filename()) return;
  const auto follow = [&](std::string& path) {
    if (!path.empty() && !fs::path(path).is_absolute()) path = path_from(to, from.parent_path() / path);
  };
  for_each_media(score, [&](Media& media, Track& /*track*/) { follow(media.path); });
  for (Effect& effect : score.effects) {
    auto* haptic = std::get_if<Haptic>(&effect.shape);
    if (auto* waveform = haptic != nullptr ? std::get_if<haptics::Waveform>(&haptic->kind) : nullptr)
      follow(waveform->path);
  }
}

void bundle_media(Score& score, const fs::path& from, const fs::path& folder, OutputNames& names,
                  Report& report) {
  std::map<std::string, std::string> copies;
  for_each_media(score, [&](Media& media, const Track& track) {
    const fs::path source = from.parent_path() / media.path;
    // A score may name any file, so only what is sound by its name is copied.
    constexpr std::array sounds{".wav", ".caf", ".aif", ".aiff", ".m4a", ".mp3", ".aac", ".flac", ".mp4"};
    const bool is_sound =
        std::find(sounds.begin(), sounds.end(), lower_case(source.extension().string())) != sounds.end();
    if (std::error_code ignored; track.mute || !is_sound || !fs::is_regular_file(source, ignored)) return;
    const auto [entry, is_new] = copies.try_emplace(media.path, media.path);
    if (is_new) {
      const fs::path copy =
          names.claim_stem(folder, source.stem().string(), source.extension().string(), from, report);
      const Result<void> copied = media::read_file(source).and_then(
          [&](const std::string& bytes) { return media::write_file(copy, bytes); });
      if (copied) entry->second = copy.filename().string();
      if (!copied) report.items.emplace_back(copied.error()).severity = Severity::warning;
    }
    media.path = entry->second;
  });
}

}  // namespace troupe::cli
