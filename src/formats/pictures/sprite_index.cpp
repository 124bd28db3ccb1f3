#include "formats/pictures/sprite_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/files.hpp"
#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "formats/pictures/decoding.hpp"
#include "formats/pictures/sprite_stack.hpp"
#include "score/visit.hpp"

namespace troupe::pictures {
namespace {

using Paths = std::vector<std::string>;

constexpr std::string_view definition_stem = "definition";
constexpr std::size_t max_decoded_mib = 1024;

// What one folder holds, its subfolders aside.
struct Contents {
  Paths pictures;
  Paths json_files;
};

bool is_definition(const std::string& file) {
  return equal_ignoring_case(paths::stem(file), definition_stem);
}

// The pictures whose stems end in a number, by name and then by number, so that 9 comes before 10.
Paths numbered_frames(const Paths& pictures) {
  std::vector<std::tuple<std::string, std::size_t, std::string, std::string>> keyed;
  for (const std::string& picture : pictures) {
    const std::string stem = paths::stem(picture);
    const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
    if (digits == stem.size()) continue;
    const std::string number = stem.substr(std::min(stem.find_first_not_of('0', digits), stem.size()));
    keyed.emplace_back(lower_case(stem.substr(0, digits)), number.size(), number, picture);
  }
  std::sort(keyed.begin(), keyed.end());
  Paths frames;
  for (const auto& key : keyed) frames.push_back(std::get<3>(key));
  return frames;
}

Result<Paths> listed_frames(const Json& definition, const std::string& folder, const Paths& pictures) {
  std::map<std::string, std::string> in_any_case;
  for (const std::string& picture : pictures)
    in_any_case.emplace(lower_case(paths::filename(picture)), picture);

  std::optional<Diagnostic> fault;
  Paths frames;
  JsonFields root(definition, "a sequence's definition", fault);
  root.require("sequence");
  for (const Json& entry : root.list("sequence")) {
    JsonFields segment(entry, "a segment", fault);
    segment.require("fileList");
    for (const Json& name : segment.list("fileList")) {
      if (name.string() == nullptr) {
        segment.fail_type("fileList", name, "a list of file names");
        continue;
      }
      const std::string written = paths::join(folder, paths::with_forward_slashes(*name.string()));
      const auto alike = in_any_case.find(lower_case(*name.string()));
      const bool exact = std::binary_search(pictures.begin(), pictures.end(), written);
      frames.push_back(exact || alike == in_any_case.end() ? written : alike->second);
    }
  }
  if (fault) return failure(*fault);
  return frames;
}

// The sequences of one folder, by name. Other JSON files, such as clips, may lie beside the pictures, so only
// one that is called a definition, or that has a sequence in it, is held to be one.
std::map<std::string, Paths> sequences_in(const Files& files, const std::string& folder,
                                          const Contents& contents, Report& report) {
  std::map<std::string, Paths> sequences;
  const std::string folder_name = files.folder_name(folder);
  for (const std::string& file : contents.json_files) {
    if (contents.pictures.empty() && !is_definition(file)) continue;
    const Result<Json> json = files.read(file).and_then(parse_json);
    if (!is_definition(file) && (!json || json->find("sequence") == nullptr)) continue;
    Result<Paths> frames =
        json.and_then([&](const Json& root) { return listed_frames(root, folder, contents.pictures); });
    if (!frames) {
      frames.error().file = file;
      warn_of(report, frames.error(), "the folder's pictures are taken in the order of their numbers");
      continue;
    }
    sequences[is_definition(file) ? folder_name : paths::stem(file)] = *frames;
    sequences.emplace(folder_name, *frames);
  }
  if (Paths frames = numbered_frames(contents.pictures); !frames.empty())
    sequences.emplace(folder_name, std::move(frames));
  return sequences;
}

// A damaged frame repeats the one before, which keeps the sequence in time. `budget` counts bytes down.
std::optional<std::vector<Image>> decode_frames(const Files& files, const Paths& pictures,
                                                std::size_t& budget, Report& report) {
  std::vector<Image> frames;
  std::set<std::string> damaged;
  for (const std::string& file : pictures) {
    Result<Image> image = files.kind(file) == Files::Kind::file
                              ? read_png(files, file)
                              : failure({.file = file, .cause = "is not there"});
    if (!image && damaged.insert(file).second) warn_of(report, image.error(), "it is left out");
    if (!image) image = frames.empty() ? Image{} : frames.back();
    const std::size_t bytes = image->pixels.size() * sizeof(Rgba);
    if (bytes > budget) {
      budget = 0;
      const auto cause = fmt::format("takes the decoded sprites past the limit of {} MiB", max_decoded_mib);
      warn_of(report, {.file = file, .cause = cause}, "a placeholder is shown");
      return std::nullopt;
    }
    budget -= bytes;
    frames.push_back(std::move(*image));
  }
  if (!frames.empty() && frames.back().pixels.empty()) return std::nullopt;
  return frames;
}

std::set<std::string> with_placeholder(std::span<const std::string> names) {
  std::set<std::string> wanted(names.begin(), names.end());
  wanted.emplace(robot::placeholder_asset);
  return wanted;
}

template <class Sprites>
robot::SequenceLengths lengths_in(const Sprites& sprites) {
  return [&sprites](std::string_view name) -> std::optional<std::size_t> {
    const SpriteIndex::Asset* asset = sprites.find(name);
    if (asset == nullptr) return std::nullopt;
    return asset->frames.size();
  };
}

// `files` is null only if `sprites` holds nothing.
template <class Sprites>
robot::SpriteLibrary load_from(const Sprites& sprites, const Files* files, std::span<const std::string> names,
                               Report& report) {
  robot::SpriteLibrary library;
  std::size_t budget = max_decoded_mib << 20;
  for (const std::string& name : with_placeholder(names)) {
    const SpriteIndex::Asset* asset = sprites.find(name);
    auto frames = asset != nullptr ? decode_frames(*files, asset->frames, budget, report) : std::nullopt;
    if (!frames) continue;
    if (asset->still) {
      library.add_picture(name, std::move(frames->front()));
    } else {
      library.add_sequence(name, std::move(*frames));
    }
  }
  return library;
}

}  // namespace

Result<SpriteIndex> SpriteIndex::open(const Files& files, const std::string& folder, Report& report) {
  const Result<Paths> listed = files.list(folder, report);
  if (!listed) return failure(listed.error());
  std::map<std::string, Contents, paths::Order> folders;
  for (const std::string& file : *listed) {
    if (paths::filename(file).starts_with('.')) continue;  // Such as the "._" files that macOS leaves.
    if (paths::extension(file) == ".png") folders[paths::parent(file)].pictures.push_back(file);
    if (paths::extension(file) == ".json") folders[paths::parent(file)].json_files.push_back(file);
  }

  // The first to claim a name keeps it, and sequences go first.
  SpriteIndex found;
  found.files_ = &files;
  for (const auto& [path, contents] : folders) {
    for (auto& [name, frames] : sequences_in(files, path, contents, report))
      found.assets_.emplace(name, Asset{std::move(frames)});
  }
  for (const auto& [path, contents] : folders) {
    for (const std::string& picture : contents.pictures)
      found.assets_.emplace(paths::stem(picture), Asset{{picture}, true});
  }
  for (const auto& [name, asset] : found.assets_) found.names_by_lower_case_.emplace(lower_case(name), name);
  return found;
}

const SpriteIndex::Asset* SpriteIndex::find(std::string_view name) const {
  const auto named = [&](std::string_view key) -> const Asset* {
    if (const auto exact = assets_.find(key); exact != assets_.end()) return &exact->second;
    const auto alike = names_by_lower_case_.find(lower_case(key));
    return alike == names_by_lower_case_.end() ? nullptr : &assets_.at(alike->second);
  };
  if (const Asset* asset = named(name)) return asset;

  const std::string file = paths::with_forward_slashes(std::string(name));
  if (paths::extension(file) != ".json" && paths::extension(file) != ".png") return nullptr;
  return named(is_definition(file) ? paths::filename(paths::parent(file)) : paths::stem(file));
}

robot::SequenceLengths SpriteIndex::lengths() const {
  return lengths_in(*this);
}

robot::SpriteLibrary SpriteIndex::load(std::span<const std::string> names, Report& report) const {
  return load_from(*this, files_, names, report);
}

Result<void> SpriteStack::add(const std::string& folder, Report& report) {
  return SpriteIndex::open(*files_, folder, report).map([&](SpriteIndex&& index) {
    indexes_.push_back(std::move(index));
  });
}

const SpriteIndex::Asset* SpriteStack::find(std::string_view name) const {
  for (const SpriteIndex& index : indexes_) {
    if (const SpriteIndex::Asset* asset = index.find(name)) return asset;
  }
  return nullptr;
}

robot::SequenceLengths SpriteStack::lengths() const {
  return lengths_in(*this);
}

robot::SpriteLibrary SpriteStack::load(std::span<const std::string> names, Report& report) const {
  return load_from(*this, files_, names, report);
}

std::vector<std::string> sprites_named_in(const Score& score) {
  std::set<std::string> names;
  for (const Timeline& timeline : score.timelines) {
    for (const Track& track : timeline.tracks) {
      for_each_item(track, Overloaded{[&](const SpriteKey& key) { names.insert(key.asset); },
                                      [&](const Flipbook& flipbook) { names.insert(flipbook.sequence); },
                                      [](const auto& /*no_picture*/) {}});
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace troupe::pictures
