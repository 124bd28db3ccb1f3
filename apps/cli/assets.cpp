#include "assets.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "console.hpp"
#include "troupe/media/files.hpp"

namespace troupe::cli {
namespace {

/// A folder of assets that cannot be read is worth a word, but playback goes on without it.
template <class Folder>
Folder open_or_empty(const std::optional<fs::path>& path) {
  if (!path) return {};
  Report report;
  auto folder = Folder::open(*path, report);
  if (!folder) report.items.emplace_back(folder.error()).severity = Severity::warning;
  tell(report, *path);
  return folder ? std::move(*folder) : Folder();
}

void for_each_json_file(const fs::path& folder,
                        const std::function<void(const fs::path&, std::string_view)>& visit) {
  for (const fs::path& path : files_in(folder).value_or(std::vector<fs::path>())) {
    if (!equal_ignoring_case(path.extension().string(), ".json")) continue;
    if (const auto bytes = media::read_file(path)) visit(path, *bytes);
  }
}

bool has_sound_cues(const Score& score) {
  return std::any_of(score.timelines.begin(), score.timelines.end(), [](const Timeline& timeline) {
    return std::any_of(timeline.tracks.begin(), timeline.tracks.end(),
                       [](const Track& track) { return std::holds_alternative<Sounds>(track.content); });
  });
}

}  // namespace

Result<Assets> Assets::open(const fs::path& input, const fs::path& folder) {
  if (!folder.empty() && !is_folder(folder)) {
    return failure({.file = folder.string(), .cause = "--assets must name a folder, and this is not one"});
  }
  Assets assets;
  assets.input_ = input;
  assets.folder_ = folder;
  return assets;
}

std::optional<fs::path> Assets::folder_for(std::string_view usual_name) const {
  if (!folder_.empty()) return folder_;
  // Far enough for the robot's own layout, in which clips lie two folders below the one that holds the
  // sprites.
  constexpr int levels = 3;
  std::error_code ignored;
  fs::path near = fs::weakly_canonical(fs::absolute(input_, ignored), ignored);
  if (!is_folder(near)) near = near.parent_path();
  for (int level = 0; level < levels; ++level, near = near.parent_path()) {
    if (is_folder(near / usual_name)) return near / usual_name;
  }
  return std::nullopt;
}

const media::SpriteFolder& Assets::sprites() {
  if (!sprites_) sprites_ = open_or_empty<media::SpriteFolder>(folder_for("sprites"));
  return *sprites_;
}

const media::SoundFolder& Assets::sounds() {
  if (!sounds_) sounds_ = open_or_empty<media::SoundFolder>(folder_for("sounds"));
  return *sounds_;
}

void Assets::warn_of_sprite(std::string_view name, std::string place, Report& report) const {
  const auto folder = folder_for("sprites");
  report.warn(std::move(place), "the sprite " + in_quotes(name) + " was not found, so a placeholder shows",
              folder ? "put it in " + folder->string() : "name its folder with --assets");
}

void Assets::warn_of_sound(const SoundId& sound, std::string place, Report& report) const {
  const auto folder = folder_for("sounds");
  report.warn(
      std::move(place),
      "the sound " + in_quotes(sound.name.empty() ? std::to_string(sound.id) : sound.name) + " is silent",
      "put an audio file of that name in " +
          (folder ? folder->string() : "a folder, and name it with --assets"));
}

robot::SequenceLengths Assets::sequence_lengths() {
  return [this](std::string_view name) { return sprites().lengths()(name); };
}

robot::Repertoire Assets::repertoire() {
  std::set<fs::path> folders;
  if (is_folder(input_)) folders.insert(input_);
  for (const std::string_view usual_name : {"animationGroups", "cladToFileMaps"}) {
    if (const auto folder = folder_for(usual_name)) folders.insert(*folder);
  }
  robot::Repertoire repertoire;
  const auto add = [&](const fs::path& path, std::string_view bytes) {
    const auto warn = [&](Diagnostic fault) {
      fault.severity = Severity::warning;
      tell(std::move(fault), path);
    };
    const VectorAsset kind = vector_asset_kind(bytes);
    if (kind == VectorAsset::group) {
      read_group(bytes)
          .map([&](robot::Group&& group) { repertoire.groups[path.stem().string()] = std::move(group); })
          .map_error(warn);
    } else if (kind == VectorAsset::trigger_map) {
      read_trigger_map(bytes)
          .map([&](auto&& triggers) { repertoire.triggers.merge(triggers); })
          .map_error(warn);
    }
  };
  for (const fs::path& folder : folders) for_each_json_file(folder, add);
  return repertoire;
}

void Assets::name_sounds(Score& score) {
  if (!has_sound_cues(score)) return;
  if (!sound_names_) {
    SoundNames& names = sound_names_.emplace();
    for (const fs::path& folder : std::set{input_, folder_}) {
      if (!is_folder(folder)) continue;
      for_each_json_file(folder, [&](const fs::path& /*path*/, std::string_view bytes) {
        Report ignored;  // These clips are only a dictionary here.
        if (const auto imported = read_score(bytes, ignored)) learn_sound_names(imported->score, names);
      });
    }
  }
  apply_sound_names(*sound_names_, score);
}

}  // namespace troupe::cli
