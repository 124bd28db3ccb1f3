#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "base/text.hpp"
#include "media/system.hpp"
#include "troupe/media/files.hpp"
#include "troupe/media/sound.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;

bool is_audio(const fs::path& file) {
  constexpr std::array<std::string_view, 18> extensions{".3gp", ".aac", ".aif",  ".aifc", ".aiff", ".amr",
                                                        ".au",  ".caf", ".flac", ".m4a",  ".mka",  ".mp3",
                                                        ".oga", ".ogg", ".opus", ".wav",  ".webm", ".wma"};
  return !file.filename().string().starts_with('.') &&
         std::find(extensions.begin(), extensions.end(), extension_of(file)) != extensions.end();
}

std::optional<std::uint32_t> decimal_id(const fs::path& file) {
  const std::string stem = file.stem().string();
  std::uint32_t id = 0;
  const auto [end, error] = std::from_chars(stem.data(), stem.data() + stem.size(), id);
  if (error != std::errc() || end != stem.data() + stem.size()) return std::nullopt;
  return id;
}

}  // namespace

Result<SoundFolder> SoundFolder::open(const fs::path& folder, Report& report) {
  Result<std::vector<fs::path>> files = list_files(folder, report);
  if (!files) return failure(files.error());
  std::erase_if(*files, [](const fs::path& file) { return !is_audio(file); });

  // Names go first, because they also tell what a bare id is called.
  SoundFolder found;
  for (const fs::path& file : *files) {
    const auto [kept, is_new] = found.files_.emplace(SoundId::named(file.stem().string()).id, file);
    if (is_new) continue;
    report.items.push_back(
        {.severity = Severity::note,
         .file = file.string(),
         .cause = fmt::format("is not used, as {} is the same sound", kept->second.string())});
  }
  for (const fs::path& file : *files) {
    if (const auto id = decimal_id(file)) found.files_.emplace(*id, file);
  }
  return found;
}

const fs::path* SoundFolder::find(const SoundId& sound) const {
  auto found = files_.find(sound.id);
  if (found == files_.end() && !sound.name.empty()) found = files_.find(SoundId::named(sound.name).id);
  return found == files_.end() ? nullptr : &found->second;
}

SoundId SoundFolder::named(SoundId sound) const {
  const fs::path* file = sound.name.empty() ? find(sound) : nullptr;
  if (file != nullptr && decimal_id(*file) != sound.id) sound.name = as_utf8(file->stem().string());
  return sound;
}

}  // namespace troupe::media
