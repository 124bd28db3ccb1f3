#include "production/assets.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "disk/disk.hpp"
#include "disk/files.hpp"

namespace troupe::production {
namespace {

/// A folder of assets that cannot be read is worth a word, but playback goes on without it.
template <class Stack>
Stack filled(Stack stack, const std::vector<fs::path>& folders, Listener& listener) {
  for (const fs::path& folder : folders) {
    Report report;
    if (const Result<void> added = stack.add(folder, report); !added) report.items.push_back(added.error());
    excuse_errors(report);
    listener.tell(report, folder);
  }
  return stack;
}

void for_each_json_file(const fs::path& folder, Listener& listener,
                        const std::function<void(const fs::path&, std::string_view)>& visit) {
  Report unlisted;
  const auto files = files_in(folder, unlisted);
  listener.tell(unlisted);
  for (const fs::path& path : files.value_or(std::vector<fs::path>())) {
    if (!equal_ignoring_case(path.extension().string(), ".json")) continue;
    if (const auto bytes = read_file(path)) visit(path, *bytes);
  }
}

/// The sound names in those JSON files of `folder` that are named after a clip of `score`.
SoundNames names_in_twins(const Score& score, const fs::path& folder) {
  const std::set<std::string> twins = json_twins_of(score);
  SoundNames names;
  Report ignored;
  for (const fs::path& path : files_in(folder, ignored).value_or(std::vector<fs::path>())) {
    if (twins.contains(lower_case(path.filename().string())))
      learn_sound_names_in(read_file(path).value_or(""), names);
  }
  return names;
}

}  // namespace

Result<void> SoundStack::add(const fs::path& folder, Report& report) {
  return media::SoundFolder::open(folder, report).map([&](media::SoundFolder&& sounds) {
    if (!sounds.empty()) folders_.push_back(std::move(sounds));
  });
}

bool SoundStack::empty() const {
  return folders_.empty();
}

const fs::path* SoundStack::find(const SoundId& sound) const {
  for (const media::SoundFolder& folder : folders_) {
    if (const fs::path* file = folder.find(sound)) return file;
  }
  return nullptr;
}

SoundId SoundStack::named(SoundId sound) const {
  for (const media::SoundFolder& folder : folders_) sound = folder.named(std::move(sound));
  return sound;
}

Result<Assets> Assets::open(const fs::path& input, const fs::path& folder, Listener& listener) {
  Assets assets(listener);
  return assets.move_to(input, folder).map([&] { return std::move(assets); });
}

Result<void> Assets::move_to(const fs::path& input, const fs::path& folder) {
  if (!folder.empty() && !is_folder(folder)) {
    return failure({.file = folder.string(), .cause = "--assets must name a folder, and this is not one"});
  }
  const auto old_sprites = folders_for("sprites");
  const auto old_sounds = folders_for("sounds");
  input_ = input;
  folder_ = folder;
  if (folders_for("sprites") != old_sprites) sprites_.reset();
  if (folders_for("sounds") != old_sounds) sounds_.reset();
  return {};
}

std::vector<fs::path> Assets::folders_for(std::string_view usual_name) const {
  std::vector<fs::path> folders;
  if (!folder_.empty()) folders.push_back(folder_);
  const std::optional<fs::path> near = folder_near(input_, usual_name);
  if (near && (folder_.empty() || !lies_in(*near, folder_))) folders.push_back(*near);
  return folders;
}

const pictures::SpriteStack& Assets::sprites() {
  if (!sprites_) sprites_ = filled(pictures::SpriteStack(disk()), folders_for("sprites"), *listener_);
  return *sprites_;
}

const SoundStack& Assets::sounds() {
  if (!sounds_) sounds_ = filled(SoundStack(), folders_for("sounds"), *listener_);
  return *sounds_;
}

void Assets::warn_of_sprite(std::string_view name, std::string place, Report& report) const {
  const auto folders = folders_for("sprites");
  report.warn(std::move(place), "the sprite " + in_quotes(name) + " was not found, so a placeholder shows",
              folders.empty() ? "name its folder with --assets" : "put it in " + folders[0].string());
}

void Assets::warn_of_sound(const SoundId& sound, std::string place, Report& report) const {
  const auto folders = folders_for("sounds");
  report.warn(
      std::move(place),
      "the sound " + in_quotes(sound.name.empty() ? std::to_string(sound.id) : sound.name) + " is silent",
      "put an audio file of that name in " +
          (folders.empty() ? "a folder, and name it with --assets" : folders[0].string()));
}

robot::SequenceLengths Assets::sequence_lengths() {
  return [this](std::string_view name) { return sprites().lengths()(name); };
}

robot::Repertoire Assets::repertoire() {
  std::vector<fs::path> folders;
  if (is_folder(input_)) folders.push_back(input_);
  for (const std::string_view usual_name : {"animationGroups", "cladToFileMaps"}) {
    for (const fs::path& folder : folders_for(usual_name)) {
      if (std::find(folders.begin(), folders.end(), folder) == folders.end()) folders.push_back(folder);
    }
  }
  robot::Repertoire repertoire;
  decltype(repertoire.groups) groups;  // Of one folder.
  const auto add = [&](const fs::path& path, std::string_view bytes) {
    const auto warn = [&](Diagnostic fault) {
      fault.severity = Severity::warning;
      listener_->tell(std::move(fault), path);
    };
    const VectorAsset kind = vector_asset_kind(bytes);
    if (kind == VectorAsset::group) {
      read_group(bytes)
          .map([&](robot::Group&& group) { groups[path.stem().string()] = std::move(group); })
          .map_error(warn);
    } else if (kind == VectorAsset::trigger_map) {
      read_trigger_map(bytes)
          .map([&](auto&& triggers) { repertoire.triggers.merge(triggers); })
          .map_error(warn);
    }
  };
  for (const fs::path& folder : folders) {
    for_each_json_file(folder, *listener_, add);
    repertoire.groups.merge(std::exchange(groups, {}));
  }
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
  std::vector<fs::path> folders = is_binary ? folders_for("animations") : std::vector{folder_};
  // For a single file, its own clips' JSON usually spares reading the whole folder.
  for (const fs::path& clips : folders) {
    if (is_binary && !is_folder(input_) && has_unnamed_sounds(document.score))
      apply_sound_names(names_in_twins(document.score, clips), document.score);
  }
  folders.insert(folders.begin(), input_);
  for (const fs::path& folder : folders) {
    if (has_unnamed_sounds(document.score)) apply_sound_names(sound_names_in(folder), document.score);
  }
}

}  // namespace troupe::production
