#include "cast/export_cast.hpp"

#include <algorithm>

#include "cast/suiting.hpp"
#include "formats/gltf/generic_avatar.hpp"

namespace troupe {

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

ExportBody body_for_export(std::string_view format) {
  if (format.starts_with("vector")) return ExportBody::robot;
  return format == "gltf" || format == "vrma" ? ExportBody::avatar : ExportBody::none;
}

Result<void> ExportCast::choose(const Request& request, Report& report) {
  const ExportBody body = body_for_export(request.format);
  if (body == ExportBody::robot) return choose_robot(request);
  if (body == ExportBody::avatar) return choose_avatar(request, report);
  if (!request.named.empty())
    report.note("", "a score suits every character, so --character changes nothing here");
  return {};
}

Result<void> ExportCast::choose_robot(const Request& request) {
  if (request.named.empty() && !directs_a_character(request.score)) return {};
  const auto actor = request.load(request.named.empty() ? "vector" : request.named);
  if (!actor) return failure(actor.error());
  if (!std::holds_alternative<Actor::Robot>((*actor)->model)) {
    return failure({.file = request.named,
                    .cause = "this character is not the robot, so it cannot perform in the robot's formats",
                    .remedy = "leave out --character, or write .glb or .vrma"});
  }
  chosen_ = **actor;
  return {};
}

Result<void> ExportCast::choose_avatar(const Request& request, Report& report) {
  const bool needs_vrm = request.format == "vrma";
  // An avatar's own animations are converted as they are, with no idle loop beneath them.
  performs_ = request.score_format != "gltf" || !request.named.empty() || !request.idle.empty();
  if (needs_vrm && !performs_) return {};
  const std::string& source = request.named.empty() ? request.own : request.named;
  const auto actor = source.empty() ? Result<const Actor*>(nullptr) : request.load(source);
  if (!actor) return failure(actor.error());
  const Gltf* model = *actor != nullptr ? std::get_if<Gltf>(&(*actor)->model) : nullptr;
  if (model != nullptr && (!needs_vrm || model->avatar().vrm)) {
    chosen_ = **actor;
    if (needs_vrm) chosen_->character = speaking_in_vowels(chosen_->character);
  } else if (needs_vrm && (*actor != nullptr || !request.idle.empty() ||
                           (request.score_format == "troupe" && directs_a_character(request.score)))) {
    auto generic = generic_vrm_actor(request.files, request.idle);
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

ExportOptions ExportCast::completed(ExportOptions options) const {
  if (!chosen_) return options;
  if (performs_) options.character = &chosen_->character;
  options.avatar = std::get_if<Gltf>(&chosen_->model);
  return options;
}

}  // namespace troupe
