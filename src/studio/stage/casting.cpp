#include "studio/stage/casting.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "cast/suiting.hpp"
#include "character/expression_names.hpp"
#include "picture/puppet_layers.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::studio {
namespace {

Actor first_actor(const Shelf& shelf) {
  Report none;
  return load_actor(shelf, "vector", {}, none).value();
}

/// A path is told from a built-in's name by a "./".
std::string as_source(const std::string& path) {
  return is_stock_character(path) || path.empty() ? "./" + path : path;
}

std::string model_source_of(const Actor& actor) {
  const std::string& model = actor.character.sheet().model;
  if (model.empty() || is_stock_character(model)) return lower_case(model);
  return as_source(paths::normal(paths::join(actor.folder, model)));
}

/// Its sheet as a file at `path` must spell it.
Sheet sheet_at(const Actor& actor, const std::string& path, const Shelf& shelf) {
  Sheet sheet = actor.character.sheet();
  const auto move = [&](std::string& each) {
    each = as_source(paths::relative(paths::join(actor.folder, each), paths::parent(path)));
  };
  if (!sheet.model.empty() && !is_stock_character(sheet.model)) move(sheet.model);
  const auto& loops = stock::loop_names;
  const bool is_stock_loop = std::find(loops.begin(), loops.end(), lower_case(sheet.idle)) != loops.end();
  if (!is_stock_loop && shelf.kind(paths::join(actor.folder, sheet.idle)) == Files::Kind::file)
    move(sheet.idle);
  return sheet;
}

bool is_of_a_puppet(const std::string& file) {
  const std::string stem = lower_case(paths::stem(file));
  const auto& layers = picture::layer::names;
  return paths::extension(file) == ".png" &&
         (stem.starts_with("mouth") || std::find(layers.begin(), layers.end(), stem) != layers.end());
}

/// The built-in characters, and then whatever in the folder looks like one.
Json choices_in(const Shelf& shelf) {
  Json::Array choices;
  const auto add = [&](const std::string& source, std::string_view kind) {
    choices.emplace_back(
        Json::Object{{"source", source}, {"name", name_of_character(source)}, {"kind", kind}});
  };
  for (const std::string_view name : stock::character_names) add(std::string(name), "built-in");
  std::set<std::string> puppets;
  for (const std::string& file : shelf.listed()) {
    const std::string extension = paths::extension(file);
    if (paths::filename(file).starts_with("._")) continue;
    if (extension == ".character") add(file, "character");
    if (extension == ".glb" || extension == ".gltf" || extension == ".vrm") add(file, "avatar");
    if (is_of_a_puppet(file) && puppets.insert(paths::parent(file)).second)
      add(as_source(paths::parent(file)), "puppet");
  }
  return choices;
}

}  // namespace

Casting::Casting(Commands& commands, const Shelf& shelf, const Editor& editor)
    : actor_(first_actor(shelf)), model_source_(actor_.source) {
  commands["casting.actor"] = [this](Call&) { return describe(); };
  commands["casting.choices"] = [&shelf](Call&) { return choices_in(shelf); };
  // From its "source", or else from the bytes of the sheet that is to be at "path". Nothing changes yet.
  commands["casting.prepare"] = [this, &shelf](Call& call) {
    const std::string& source = call.text("source");
    prepared_ = need(call.has("path") ? read_actor(shelf, call.text("path"), call.bytes, call.report)
                                      : load_actor(shelf, source, {}, call.report));
    prepared_->source = source;
    return Json();
  };
  commands["casting.show"] = [this](Call&) {
    if (!prepared_) refuse("no character is prepared");
    actor_ = *std::exchange(prepared_, std::nullopt);
    model_source_ = model_source_of(actor_);
    ++revision_;
    ++model_revision_;
    return Json();
  };
  commands["casting.rename"] = [this](Call& call) {
    actor_.source = call.text("source");
    return Json();
  };
  commands["casting.text"] = [this, &shelf](Call& call) {
    call.reply = write_sheet(sheet_at(actor_, call.text("path"), shelf));
    return Json();
  };
  // Who should show the timeline, or null if anybody will do.
  commands["casting.suggest"] = [&editor](Call&) {
    const Result<Clip> clip = bake(editor.score(), editor.timeline().name);
    return clip && (moves_the_robot(*clip) || needs_a_character(*clip)) ? Json(stock_character_for(*clip))
                                                                        : Json();
  };
}

Result<void> Casting::revise(const Sheet& sheet) {
  return actor_.character.revised(sheet).map([&](Character&& revised) {
    actor_.character = std::move(revised);
    ++revision_;
  });
}

Json Casting::describe() const {
  Json::Array channels;
  for (const Channel& channel : character().body().channels()) channels.emplace_back(channel.name);
  const auto emotes = expression_names(character().sheet(), Expression::Kind::emote);
  return Json::Object{{"source", actor_.source},
                      {"name", name_of_character(actor_.source)},
                      {"model", kind_of(actor_.model)},
                      {"model_source", model_source_},
                      {"model_revision", model_revision_},
                      {"channels", std::move(channels)},
                      {"emotes", Json::Array(emotes.begin(), emotes.end())}};
}

}  // namespace troupe::studio
