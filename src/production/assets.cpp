#include "production/assets.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "troupe/media/files.hpp"

namespace troupe::production {
namespace {

/// A folder of assets that cannot be read is worth a word, but playback goes on without it.
template <class Folder>
Folder open_or_empty(const std::optional<fs::path>& path, Listener& listener) {
  if (!path) return {};
  Report report;
  auto folder = Folder::open(*path, report);
  if (!folder) report.items.push_back(folder.error());
  excuse_errors(report);
  listener.tell(report, *path);
  return folder ? std::move(*folder) : Folder();
}

void for_each_json_file(const fs::path& folder, Listener& listener,
                        const std::function<void(const fs::path&, std::string_view)>& visit) {
  Report unlisted;
  const auto files = files_in(folder, unlisted);
  listener.tell(unlisted);
  for (const fs::path& path : files.value_or(std::vector<fs::path>())) {
    if (!equal_ignoring_case(path.extension().string(), ".json")) continue;
    if (const auto bytes = media::read_file(path)) visit(path, *bytes);
  }
}

/// The sound names in those JSON files of `folder` that are named after a clip of `score`.
SoundNames names_in_twins(const Score& score, const fs::path& folder) {
  const std::set<std::string> twins = json_twins_of(score);
  SoundNames names;
  Report ignored;
  for (const fs::path& path : files_in(folder, ignored).value_or(std::vector<fs::path>())) {
    if (twins.contains(lower_case(path.filename().string())))
      learn_sound_names_in(media::read_file(path).value_or(""), names);
  }
  return names;
}

}  // namespace

Result<Assets> Assets::open(const fs::path& input, const fs::path& folder, Listener& listener) {
  Assets assets(listener);
  return assets.move_to(input, folder).map([&] { return std::move(assets); });
}

Result<void> Assets::move_to(const fs::path& input, const fs::path& folder) {
  if (!folder.empty() && !is_folder(folder)) {
    return failure({.file = folder.string(), .cause = "--assets must name a folder, and this is not one"});
  }
  const auto old_sprites = folder_for("sprites");
  const auto old_sounds = folder_for("sounds");
  input_ = input;
  folder_ = folder;
  if (folder_for("sprites") != old_sprites) sprites_.reset();
  if (folder_for("sounds") != old_sounds) sounds_.reset();
  return {};
}

std::optional<fs::path> Assets::folder_for(std::string_view usual_name) const {
  return folder_.empty() ? folder_near(input_, usual_name) : folder_;
}

const media::SpriteFolder& Assets::sprites() {
  if (!sprites_) sprites_ = open_or_empty<media::SpriteFolder>(folder_for("sprites"), *listener_);
  return *sprites_;
}

const media::SoundFolder& Assets::sounds() {
  if (!sounds_) sounds_ = open_or_empty<media::SoundFolder>(folder_for("sounds"), *listener_);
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
      listener_->tell(std::move(fault), path);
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
  for (const fs::path& folder : folders) for_each_json_file(folder, *listener_, add);
  return repertoire;
}

const SoundNames& Assets::sound_names_in(const fs::path& folder) {
  const auto [entry, is_new] = sound_names_.try_emplace(folder);
  SoundNames& names = entry->second;
  if (!is_new || !is_folder(folder)) return names;
  for_each_json_file(folder, *listener_, [&](const fs::path& /*path*/, std::string_view bytes) {
    learn_sound_names_in(bytes, names);
  });
  return names;
}

const SoundNames& Assets::given_sound_names() {
  return sound_names_in(folder_);
}

void Assets::name_sounds(Document& document) {
  const bool is_binary = document.format.ends_with("-bin");
  const fs::path clips = is_binary ? folder_for("animations").value_or("") : folder_;
  // For a single file, its own clips' JSON usually spares reading the whole folder.
  if (is_binary && !is_folder(input_) && is_folder(clips) && has_unnamed_sounds(document.score))
    apply_sound_names(names_in_twins(document.score, clips), document.score);
  for (const fs::path& folder : {input_, clips}) {
    if (has_unnamed_sounds(document.score)) apply_sound_names(sound_names_in(folder), document.score);
  }
}

}  // namespace troupe::production
