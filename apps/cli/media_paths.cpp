#include "media_paths.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "formats/touch/importing.hpp"
#include "score/file_paths.hpp"
#include "troupe/media/files.hpp"

namespace troupe::cli {

std::vector<fs::path> files_used_by(const Document& document) {
  std::vector<fs::path> files;
  for_each_path(document.score,
                [&](const std::string& path) { files.push_back(document.path.parent_path() / path); });
  return files;
}

Result<void> spare_files(const fs::path& output, std::span<const fs::path> used) {
  if (std::error_code ignored; !fs::exists(output, ignored)) return {};
  for (const fs::path& file : used) {
    if (Result<void> spared = spare_inputs(output, {file}); !spared) {
      spared.error().cause = "the score plays this file, so it is not replaced";
      return spared;
    }
  }
  return {};
}

void move_media(Score& score, const fs::path& from, const fs::path& to) {
  if (path_from(to, from) == from.filename()) return;
  for_each_path(score, [&](std::string& path) {
    if (!fs::path(path).is_absolute()) path = path_from(to, from.parent_path() / path);
  });
}

void bundle_media(Score& score, const fs::path& from, const fs::path& folder, OutputNames& names,
                  Report& report) {
  std::map<std::string, std::string> copies;
  for_each_media(score, [&](Media& media, Track& track) {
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
    if (touch::kept(track.extras, "ahap", "path") != nullptr)
      touch::keep(track.extras, "ahap", "path", media.path);
  });
}

}  // namespace troupe::cli
