#include "cast/actor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cast/suiting.hpp"
#include "formats/gltf/generic_avatar.hpp"
#include "formats/gltf/import.hpp"
#include "formats/pictures/decoding.hpp"
#include "troupe/avatar/anatomy.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe {
namespace {

bool is_among(std::string_view name, std::span<const std::string_view> names) {
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view each) { return equal_ignoring_case(name, each); });
}

/// Runs `load(report)`, and names `file` in whatever it has to say that names no other.
template <class Load>
auto within_file(const std::string& file, Report& report, const Load& load) {
  const std::size_t first = report.items.size();
  auto loaded = load();
  const auto name = [&](Diagnostic& item) {
    if (item.file.empty()) item.file = file;
  };
  std::for_each(report.items.begin() + static_cast<std::ptrdiff_t>(first), report.items.end(), name);
  if (!loaded) name(loaded.error());
  return loaded;
}

Result<std::vector<NamedImage>> read_pictures(const Files& files, const std::string& folder, Report& report) {
  const auto listed = files.list(folder, report);
  if (!listed) return failure(listed.error());
  std::vector<NamedImage> own;
  std::optional<Diagnostic>
      fault;  // All are asked for even so, and a host that must fetch them does it once.
  for (const std::string& file : *listed) {
    const bool is_deeper = paths::normal(paths::parent(file)) != paths::normal(folder);
    if (is_deeper || paths::extension(file) != ".png" || paths::stem(file).starts_with("._")) continue;
    auto image = pictures::read_png(files, file);
    if (image) own.push_back({paths::stem(file), std::move(*image)});
    if (!image && !fault) fault = image.error();
  }
  if (fault) return failure(*fault);
  if (own.empty()) return failure({}, "this folder holds no PNG pictures, so it is no puppet");
  return own;
}

Result<Actor::Model> open_puppet(std::vector<NamedImage> own, Report& report) {
  std::vector<NamedImage> built_in;
  for (const stock::Picture& picture : stock::puppet_pictures())
    built_in.push_back({std::string(picture.name), pictures::decode_png(picture.png).value()});
  return Puppet::create(std::move(own), std::move(built_in), report);
}

Result<Actor::Model> open_stock_model(std::string_view name, Report& report) {
  if (equal_ignoring_case(name, "vector")) return Actor::Robot{};
  if (equal_ignoring_case(name, "puppet")) return open_puppet({}, report);
  return Gltf::open(std::string(stock::head_glb()), {}, report);
}

Result<Actor::Model> open_avatar(const Files& files, const std::string& file, std::string bytes,
                                 Report& report) {
  if (!Gltf::recognises(bytes))
    return failure({}, "this is no avatar or character", "name a glTF, GLB, VRM or .character file");
  return Gltf::open(std::move(bytes), files.reader_beside(file), report);
}

Result<Actor::Model> open_model(const Files& files, const std::string& path, Report& report) {
  return within_file(path, report, [&] {
    if (files.kind(path) == Files::Kind::folder)
      return read_pictures(files, path, report).and_then([&](auto&& own) {
        return open_puppet(std::forward<decltype(own)>(own), report);
      });
    return files.read(path).and_then(
        [&](std::string&& bytes) { return open_avatar(files, path, std::move(bytes), report); });
  });
}

Anatomy anatomy_of(const Actor::Model& model) {
  if (const auto* file = std::get_if<Gltf>(&model)) return troupe::anatomy_of(file->avatar());
  if (const auto* puppet = std::get_if<Puppet>(&model)) return puppet->anatomy();
  return std::holds_alternative<Actor::Robot>(model) ? stock::vector_anatomy() : Anatomy{};
}

/// A stock loop, one of the avatar's own animations, or the first clip of a file.
Result<Clip> open_loop(const Files& files, const std::string& name, const std::string& folder,
                       const Avatar& avatar, const Gltf* model, Report& report) {
  const auto& loops = stock::loop_names;
  if (model != nullptr && std::find(loops.begin(), loops.end(), name) == loops.end()) {
    const Score own = gltf::own_animations(*model);
    if (find_timeline(own, name) != nullptr) return bake(own, name);
  }
  if (is_among(name, loops)) return stock::loop(name, avatar);
  const std::string file = paths::join(folder, name);
  if (!files.exists(file)) {
    return failure({}, "there is no loop, animation or file named " + in_quotes(name),
                   fmt::format("the built-in loops are {}", fmt::join(loops, ", ")));
  }
  return within_file(file, report, [&]() -> Result<Clip> {
    const auto imported = files.read(file).and_then(
        [&](const std::string& bytes) { return read_score(bytes, report, files.reader_beside(file)); });
    if (!imported) return failure(imported.error());
    if (imported->score.timelines.empty()) return failure({}, "it has no clip to loop");
    return bake(imported->score, imported->score.timelines[0].name);
  });
}

/// `folder` is the sheet's own.
Result<Actor> assemble(const Files& files, const std::string& source, Sheet sheet, Actor::Model model,
                       const std::string& folder, const std::string& idle, Report& report) {
  if (!idle.empty()) sheet.idle = equal_ignoring_case(idle, "none") ? "" : idle;
  std::optional<Clip> loop;
  if (!sheet.idle.empty()) {
    const auto* file = std::get_if<Gltf>(&model);
    auto opened = open_loop(files, sheet.idle, idle.empty() ? folder : std::string(),
                            file != nullptr ? file->avatar() : Avatar{}, file, report);
    if (!opened) return failure(opened.error());
    loop = *opened;
  }
  return Character::bake(sheet, anatomy_of(model), loop).map([&](const Character& character) {
    if (loop && !idle.empty()) warn_of_missing_channels(*loop, character, report);
    return Actor{source, character, std::move(model), std::nullopt, folder};
  });
}

Result<Actor> load_sheet(const Files& files, const std::string& source, const Result<Sheet>& sheet,
                         const std::string& idle, Report& report) {
  if (!sheet) return failure(sheet.error());
  const std::string folder = paths::parent(source);
  Result<Actor::Model> model;
  if (is_stock_character(sheet->model)) {
    model = open_stock_model(sheet->model, report);
  } else if (!sheet->model.empty()) {
    const std::string path = paths::join(folder, sheet->model);
    if (!files.exists(path)) {
      return failure({}, "its model " + in_quotes(sheet->model) + " was not found",
                     "give its path from this file's folder");
    }
    model = open_model(files, path, report);
  }
  if (!model) return failure(model.error());
  return assemble(files, source, *sheet, std::move(*model), folder, idle, report);
}

Result<Actor> load_file(const Files& files, const std::string& source, const std::string& idle,
                        Report& report) {
  auto bytes = files.read(source);
  if (!bytes) return failure(bytes.error());
  if (is_character_file(*bytes)) return load_sheet(files, source, read_sheet(*bytes, report), idle, report);
  auto model = open_avatar(files, source, std::move(*bytes), report);
  if (!model) return failure(model.error());
  Rigging rigging = rig(std::get<Gltf>(*model).avatar());
  rigging.sheet.name = paths::stem(source);
  rigging.sheet.model = source;
  auto actor = assemble(files, source, rigging.sheet, std::move(*model), {}, idle, report);
  if (actor) actor->rigging = std::move(rigging);
  return actor;
}

}  // namespace

std::string_view kind_of(const Actor::Model& model) {
  constexpr std::array kinds{"none", "robot", "gltf", "puppet"};
  return kinds[model.index()];
}

bool is_stock_character(std::string_view name) {
  return is_among(name, stock::character_names);
}

std::string name_of_character(const std::string& source) {
  if (!is_stock_character(source)) return source == "./" ? "This folder's puppet" : paths::filename(source);
  std::string name = lower_case(source);
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

Result<Actor> load_actor(const Files& files, const std::string& source, const std::string& idle,
                         Report& report) {
  return within_file(source, report, [&]() -> Result<Actor> {
    const bool exists = files.exists(source);
    if (is_stock_character(source)) {
      if (exists)
        report.note({}, "this is the built-in character", "write ./" + source + " for your own of that name");
      return load_sheet(files, source, stock::sheet(source), idle, report);
    }
    if (!exists) {
      return failure({}, "there is no such character, file or folder",
                     fmt::format("the built-in characters are {}", fmt::join(stock::character_names, ", ")));
    }
    if (files.kind(source) != Files::Kind::folder) return load_file(files, source, idle, report);
    auto model = open_model(files, source, report);
    if (!model) return failure(model.error());
    Sheet sheet = stock::sheet("puppet").value();
    sheet.model = source;
    return assemble(files, source, sheet, std::move(*model), {}, idle, report);
  });
}

Result<Actor> read_actor(const Files& files, const std::string& source, std::string_view text,
                         Report& report) {
  return within_file(source, report,
                     [&] { return load_sheet(files, source, read_sheet(text, report), {}, report); });
}

Result<Actor> generic_vrm_actor(const Files& files, const std::string& idle) {
  const Avatar avatar = generic_vrm_avatar();
  Sheet sheet = rig(avatar).sheet;
  Report ignored;
  std::optional<Clip> loop;
  if (!equal_ignoring_case(idle, "none")) {
    auto opened = open_loop(files, idle.empty() ? sheet.idle : idle, {}, avatar, nullptr, ignored);
    if (!opened) return failure(opened.error());
    loop = *opened;
  }
  return Character::bake(sheet, troupe::anatomy_of(avatar), loop).map([](const Character& character) {
    return Actor{"a VRM", character};
  });
}

}  // namespace troupe
