#include "production/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "disk/disk.hpp"
#include "disk/files.hpp"
#include "production/group_hint.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/formats/midi/midi.hpp"
#include "troupe/formats/vector/assets.hpp"

namespace troupe::production {

bool is_midi_file(const fs::path& path) {
  return midi::is_midi(start_of(path, 12));
}

std::string path_from(const fs::path& file, const fs::path& target) {
  std::error_code ignored;
  const auto folder_of = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored).parent_path(), ignored);
  };
  return (folder_of(target) / target.filename())
      .lexically_normal()
      .lexically_proximate(folder_of(file))
      .generic_string();
}

Result<std::string> read_input(const fs::path& file) {
  return disk().read(file.string());
}

std::string clip_name_for(const fs::path& file) {
  return as_utf8(file.stem().string());
}

FileReader reader_beside(const fs::path& file) {
  return disk().reader_beside(file.string());
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  const fs::path way = fs::relative(fs::absolute(path, ignored), fs::absolute(folder, ignored), ignored);
  return !way.empty() && *way.begin() != "..";
}

std::optional<fs::path> folder_near(const fs::path& input, std::string_view name) {
  // Far enough for the robot's own layout, in which clips lie two folders below the one that holds the
  // sprites.
  constexpr int levels = 3;
  std::error_code ignored;
  fs::path near = fs::weakly_canonical(fs::absolute(input, ignored), ignored);
  if (!is_folder(near)) near = near.parent_path();
  for (int level = 0; level < levels; ++level, near = near.parent_path()) {
    if (is_folder(near / name)) return near / name;
  }
  return std::nullopt;
}

Result<std::vector<fs::path>> files_in(const fs::path& input, Report& report) {
  if (!is_folder(input)) return std::vector{input};
  auto files = list_files(input, report);
  if (!files) return files;
  const auto has = [](const fs::path& path, std::string_view extension) {
    return equal_ignoring_case(path.extension().string(), extension);
  };
  std::set<fs::path> avatar_folders;  // A .bin beside a .gltf is its buffer.
  for (const fs::path& path : *files) {
    if (has(path, ".gltf")) avatar_folders.insert(path.parent_path());
  }
  std::erase_if(*files, [&](const fs::path& path) {
    if (has(path, ".bin") && avatar_folders.contains(path.parent_path())) {
      Report ignored;
      return !read_input(path).and_then([&](const std::string& bytes) { return read_score(bytes, ignored); });
    }
    return !has_score_extension(path) && !has(path, ".character");
  });
  if (files->empty())
    return failure({.file = input.string(), .cause = "this folder holds no scores or clips"});
  return files;
}

bool pass_over(const fs::path& file, std::string_view bytes, const Diagnostic& refusal, Report& report) {
  if (vector_asset_kind(bytes) != VectorAsset::none) return true;
  if (const auto format = format_by_name(file); format && !format->readable) return true;
  // JSON with a syntax error may be a clip.
  const std::string extension = lower_case(file.extension().string());
  if (!is_unclaimed(refusal) || !(extension == ".xml" || (extension == ".json" && parse_json(bytes))))
    return false;
  report.items.push_back(
      {Severity::note, file.string(), "",
       fmt::format("this {} is no score or clip, so it is passed over", extension == ".xml" ? "XML" : "JSON"),
       hint_for_a_world(file).value_or("")});
  return true;
}

std::optional<std::string> hint_for_a_world(const fs::path& file) {
  if (!equal_ignoring_case(file.filename().string(), "world.json")) return std::nullopt;
  return "`troupe serve` checks a world's settings as it starts";
}

namespace {

/// Empty for a file in a folder that is of some other kind, of which `passed_over` may be told.
std::optional<Result<Imported>> read_document(const fs::path& path, bool was_named, Report& found,
                                              Report& passed_over) {
  const auto bytes = read_input(path);
  if (!bytes) return Result<Imported>(failure(bytes.error()));
  Result<Imported> imported = read_score(*bytes, found, reader_beside(path), clip_name_for(path));
  if (imported) return imported;
  if (is_character_file(*bytes))
    return was_named ? std::optional<Result<Imported>>(Imported{"character"}) : std::nullopt;
  if (!was_named && pass_over(path, *bytes, imported.error(), passed_over)) return std::nullopt;
  if (const auto hint = hint_for_a_world(path)) imported.error().remedy = *hint;
  if (const auto hint = how_to_play(path, *bytes)) imported.error().remedy = *hint;
  if (const auto format = format_by_name(path); format && !format->readable)
    imported.error().remedy = fmt::format("{} is written, but never read", format->name);
  if (imported.error().cause.ends_with(" sound"))
    imported.error().remedy =
        "make a score of it first, with `troupe perform` for a voice or `troupe haptics` for touch";
  return imported;
}

}  // namespace

void for_each_document(const fs::path& input, Listener& listener, Report& report,
                       const std::function<void(Document&)>& visit) {
  const auto files = files_in(input, report);
  if (!files) {
    report.items.push_back(files.error());
    return;
  }
  bool any_score = false;
  const auto meter = listener.begin("Reading " + input.string(), static_cast<std::int64_t>(files->size()));
  for (const fs::path& path : *files) {
    meter->step(1);
    Report found;
    std::optional<Result<Imported>> read = read_document(path, path == input, found, report);
    if (!read) continue;
    Result<Imported>& imported = *read;
    any_score = true;
    if (!imported) found.items.push_back(imported.error());
    for (Diagnostic& diagnostic : found.items) {
      diagnostic.file = path.string();
      report.items.push_back(std::move(diagnostic));
    }
    if (!imported) continue;
    Document document{path, imported->format, std::move(imported->score)};
    visit(document);
  }
  if (any_score) return;
  const auto hint = how_to_play(files->front(), read_file(files->front()).value_or(""));
  report.error("", "this folder holds no scores or clips", hint.value_or(""));
  report.items.back().file = input.string();
}

Diagnostic no_such_clip(std::string_view clip, const std::vector<std::string>& names) {
  const std::vector<std::string_view> views(names.begin(), names.end());
  constexpr std::size_t most_listed = 8;
  std::string remedy = did_you_mean(clip, views);
  if (remedy.empty()) {
    remedy = !names.empty() && names.size() <= most_listed
                 ? fmt::format("choose from \"{}\"", fmt::join(names, "\", \""))
                 : "`troupe info` lists the clips";
  }
  return {.cause = "there is no clip named " + in_quotes(clip), .remedy = remedy};
}

void add_clip_names(const Score& score, std::vector<std::string>& names) {
  for (const Timeline& timeline : score.timelines) names.push_back(timeline.name);
}

}  // namespace troupe::production
