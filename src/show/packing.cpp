#include "show/packing.hpp"

#include <fmt/core.h>

#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/gltf/document.hpp"
#include "perform/soundings.hpp"
#include "score/file_paths.hpp"
#include "score/sound_files.hpp"
#include "show/unpacking.hpp"
#include "troupe/formats/midi/midi.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::show {
namespace {

/// Lends another's files, and keeps each that is read.
class Collector final : public Files {
 public:
  explicit Collector(const Files& files) : files_(files) {}

  [[nodiscard]] Kind kind(const std::string& path) const override { return files_.kind(path); }
  [[nodiscard]] Result<std::vector<std::string>> list(const std::string& folder,
                                                      Report& report) const override {
    return files_.list(folder, report);
  }
  [[nodiscard]] std::string folder_name(const std::string& folder) const override {
    return files_.folder_name(folder);
  }
  [[nodiscard]] Result<std::string> read(const std::string& path) const override {
    return keep(path, files_.read(path));
  }
  [[nodiscard]] FileReader reader_beside(const std::string& file) const override {
    return [this, file, read = files_.reader_beside(file)](std::string_view relative) {
      return keep(paths::beside(file, relative), read(relative));
    };
  }

  Result<std::string> keep(const std::string& path, Result<std::string> file) const {
    if (file) kept_[paths::normal(path)] = *file;
    return file;
  }
  [[nodiscard]] const Pack::Contents& kept() const { return kept_; }

 private:
  const Files& files_;
  mutable Pack::Contents kept_;
};

void add_media(Score& score, const Files& files, const std::string& folder, Pack::Contents& contents,
               Report& report) {
  std::map<std::string, std::string> packed_as;
  for_each_media(score, [&](Media& media, const Track& /*track*/) {
    const std::string path = paths::normal(paths::join(folder, media.path));
    const auto entry =
        packed_as.try_emplace(path, fmt::format("media/{}{}", packed_as.size(), paths::extension(path)))
            .first;
    media.path = entry->second;
    if (contents.contains(media.path)) return;
    Result<std::string> file = files.read(path);
    if (!file) return warn_of(report, file.error(), "it is silent");
    if (midi::is_midi(*file))
      return report.note({}, in_quotes(paths::filename(path)) + " is MIDI, which a world does not play");
    contents[media.path] = std::move(*file);
  });
}

void add_sounds(const Clip& clip, const Files& files, const std::optional<std::string>& folder,
                Pack::Contents& contents, Report& report) {
  const std::vector<SoundId> sounds = sounds_cued_in(clip);
  Report of_others;
  std::vector<std::string> listed;
  if (folder && !sounds.empty()) listed = files.list(*folder, of_others).value_or(listed);
  const auto index = index_sound_files(listed, of_others);
  std::set<std::uint32_t> seen;
  for (const SoundId& sound : sounds) {
    if (!seen.insert(sound.id).second) continue;
    const std::size_t* found = find_sound_file(index, sound);
    const std::string name = sound.name.empty() ? std::to_string(sound.id) : sound.name;
    Result<std::string> file = found != nullptr
                                   ? files.read(listed[*found])
                                   : failure({}, "the sound " + in_quotes(name) + " was not found");
    if (file) contents[path_of(sound)] = std::move(*file);
    if (!file) warn_of(report, file.error(), "it is silent");
  }
}

void add_sprites(const Score& score, const Files& files, const std::string& folder, Pack::Contents& contents,
                 Report& report) {
  const std::vector<std::string> names = pictures::sprites_named_in(score);
  if (names.empty()) return;
  const Collector collector(files);
  const auto index = pictures::SpriteIndex::open(collector, folder, report);
  if (!index) return warn_of(report, index.error(), "placeholders show");
  [[maybe_unused]] const robot::SpriteLibrary read = index->load(names, report);
  for (const auto& [path, file] : collector.kept()) {
    // The index also reads whatever other JSON lies beside the pictures.
    if (paths::extension(path) == ".json" && parse_json(file).value_or(Json()).find("sequence") == nullptr)
      continue;
    contents[paths::join(sprites_folder, paths::relative(path, folder))] = file;
  }
}

/// An avatar reads its pictures only when they are asked for.
void read_pictures(const Actor& actor, Report& report) {
  const auto* file = std::get_if<Gltf>(&actor.model);
  const Json* images = file != nullptr ? file->data().json.find("images") : nullptr;
  if (images == nullptr || images->array() == nullptr) return;
  for (std::size_t i = 0; i < images->array()->size(); ++i) {
    if (const auto image = gltf::read_image(file->data(), i); !image)
      warn_of(report, image.error(), "the avatar is drawn without it");
  }
}

/// The deepest folder that holds `main` and all the files.
std::string common_folder(const std::string& main, const Pack::Contents& files) {
  std::string folder = paths::parent(paths::normal(main));
  for (const auto& file : files) {
    while (!file.first.starts_with(paths::join(folder, "")) && folder != paths::parent(folder))
      folder = paths::parent(folder);
  }
  return folder;
}

}  // namespace

Result<std::string> pack_score(const Score& score, std::string_view timeline, const Files& files,
                               const ScoreFolders& folders, Report& report) {
  const Result<Clip> clip = bake(score, timeline);
  if (!clip) return failure(clip.error());
  Score played = extract_timeline(score, timeline);
  Pack::Contents contents;
  add_media(played, files, folders.media, contents, report);
  add_sounds(*clip, files, folders.sounds, contents, report);
  if (folders.sprites) add_sprites(played, files, *folders.sprites, contents, report);
  // A waveform's samples are saved in the score.
  for_each_path(played, [](std::string& path) {
    if (!path.starts_with("media/")) path.clear();
  });
  const std::string main = "score.troupe";
  return write_score(played, "troupe", {}, report).and_then([&](std::string&& text) {
    contents[main] = std::move(text);
    return Pack::write(Pack::Holds::score, main, contents);
  });
}

Result<std::string> pack_character(const Files& files, const std::string& source, Report& report,
                                   std::optional<std::string_view> sheet) {
  const Collector collector(files);
  if (sheet) collector.keep(source, std::string(*sheet)).value();
  const Result<Actor> actor =
      sheet ? read_actor(collector, source, *sheet, report) : load_actor(collector, source, {}, report);
  if (!actor) return failure(actor.error());
  if (std::holds_alternative<std::monostate>(actor->model))
    return failure(
        {.file = source, .cause = "it has no model to show", .remedy = "name one as its \"model\""});
  if (is_stock_character(source)) return Pack::write(Pack::Holds::character, lower_case(source), {});

  read_pictures(*actor, report);
  const std::string folder = common_folder(source, collector.kept());
  Pack::Contents contents;
  for (const auto& [path, file] : collector.kept()) contents[paths::relative(path, folder)] = file;
  auto bytes =
      in_file(source, Pack::write(Pack::Holds::character, "./" + paths::relative(source, folder), contents));
  if (bytes && !PackedActor::open(*bytes)) {
    return failure({.file = source,
                    .cause = "it cannot be loaded apart from this machine's folders",
                    .remedy = "give its files' paths from its own folder"});
  }
  return bytes;
}

}  // namespace troupe::show
