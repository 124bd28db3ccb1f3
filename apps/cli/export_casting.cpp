#include "export_casting.hpp"

#include <algorithm>

#include "formats/gltf/generic_avatar.hpp"

namespace troupe::cli {
namespace {

/// A VRM animation holds no shapes, so a viseme that needs them is made of vowels, as on a plain VRM.
Character speaking_in_vowels(const Character& character) {
  const auto is_shape = [](const ExpressionComponent& each) {
    return std::holds_alternative<ShapeControl>(each.control);
  };
  Sheet sheet = character.sheet();
  const Rigging generic = rig(generic_vrm_avatar());
  for (const Expression& plain : generic.sheet.expressions) {
    for (Expression& own : sheet.expressions) {
      const bool is_same =
          own.kind == Expression::Kind::viseme && own.kind == plain.kind && own.name == plain.name;
      if (is_same && std::any_of(own.components.begin(), own.components.end(), is_shape)) own = plain;
    }
  }
  // One that lacks the vowels stays as it is, and the export reports what it cannot hold.
  return character.revised(sheet).value_or(character);
}

}  // namespace

Result<void> ExportCasting::choose(std::string_view format, const Document& document, Report& report) {
  if (document.format == "character") {
    return failure({.file = document.path.string(),
                    .cause = "this is a character, not a score",
                    .remedy = "name it with --character, and give a score for it to perform"});
  }
  performer_.spontaneous = casting_.is_spontaneous(document);
  if (format.starts_with("vector")) return choose_robot(document);
  if (format == "gltf" || format == "vrma") return choose_avatar(document, format == "vrma", report);
  if (!arguments_.source.empty())
    report.note("", "a score suits every character, so --character changes nothing here");
  return {};
}

Result<void> ExportCasting::choose_robot(const Document& document) {
  if (arguments_.source.empty() && !directs_a_character(document.score)) return {};
  const auto actor = casting_.load(arguments_.source.empty() ? "vector" : arguments_.source);
  if (!actor) return failure(actor.error());
  if (!std::holds_alternative<Actor::Robot>((*actor)->model)) {
    return failure({.file = arguments_.source,
                    .cause = "this character is not the robot, so it cannot perform in the robot's formats",
                    .remedy = "leave out --character, or write .glb or .vrma"});
  }
  chosen_ = **actor;
  return {};
}

Result<void> ExportCasting::choose_avatar(const Document& document, bool needs_vrm, Report& report) {
  // An avatar's own animations are converted as they are, with no idle loop beneath them.
  performs_ = document.format != "gltf" || !arguments_.source.empty() || !arguments_.idle.empty();
  if (needs_vrm && !performs_) return {};
  const auto actor = casting_.actor_for(document);
  if (!actor) return failure(actor.error());
  const Gltf* model = *actor != nullptr ? std::get_if<Gltf>(&(*actor)->model) : nullptr;
  if (model != nullptr && (!needs_vrm || model->avatar().vrm)) {
    chosen_ = **actor;
    if (needs_vrm) chosen_->character = speaking_in_vowels(chosen_->character);
  } else if (needs_vrm && (*actor != nullptr || !arguments_.idle.empty() ||
                           (document.format == "troupe" && directs_a_character(document.score)))) {
    auto generic = generic_vrm_actor(arguments_.idle);
    if (!generic) return failure(generic.error());
    if (*actor != nullptr)
      report.note("",
                  "the character is no VRM, so a plain VRM humanoid performs in its place, with the standard "
                  "emotes only");
    chosen_ = std::move(*generic);
  } else if (*actor != nullptr) {
    return failure({.file = (*actor)->source,
                    .cause = "this character has no glTF model to export into",
                    .remedy = "name an avatar or the built-in head with --character"});
  }
  return {};
}

ExportOptions ExportCasting::completed(ExportOptions options) const {
  options.performer = performer_;
  if (!chosen_) return options;
  if (performs_) options.character = &chosen_->character;
  options.avatar = std::get_if<Gltf>(&chosen_->model);
  return options;
}

}  // namespace troupe::cli
