#include "devices/vmc/casting.hpp"

#include <algorithm>

#include "base/listing.hpp"
#include "base/text.hpp"
#include "cast/export_cast.hpp"
#include "devices/vmc/blends.hpp"
#include "formats/gltf/generic_avatar.hpp"
#include "formats/gltf/vrma_names.hpp"

namespace troupe::devices::vmc {
namespace {

using Kind = Expression::Kind;

/// Its eyes turn as little as most VRMs' may, before they leave their sockets.
Sheet plain_sheet() {
  Avatar avatar = generic_vrm_avatar();
  avatar.vrm->look_at = VrmLookAt{.offset_from_head = avatar.vrm->look_at->offset_from_head};
  return rig(avatar).sheet;
}

bool is_of_the_face(const Expression& expression) {
  return expression.kind == Kind::viseme || expression.kind == Kind::blink_lid ||
         expression.kind == Kind::emote;
}

/// Whether anything that it moves reaches the receiver.
bool shows(const Character& character, std::size_t expression, const Blends& blends) {
  const std::vector<std::size_t> moved = character.channels_moved_by(expression);
  return std::any_of(moved.begin(), moved.end(), [&](std::size_t channel) {
    return blends.carries(channel) || character.body().channels()[channel].name.starts_with("bone.");
  });
}

/// For an avatar that is no VRM. It keeps those of its own emotes that show, and that no VRM has a preset
/// for.
Sheet with_a_plain_face(const Character& character) {
  const Blends blends(character.body());
  Sheet sheet = character.sheet();
  Sheet plain = plain_sheet();
  for (Expression& standard : plain.expressions) {
    std::erase_if(standard.components, [](const ExpressionComponent& each) {
      return !std::holds_alternative<ChannelControl>(each.control);
    });
    if (!is_of_the_face(standard) || standard.components.empty()) continue;
    const auto own = std::find_if(
        sheet.expressions.begin(), sheet.expressions.end(),
        [&](const Expression& each) { return each.kind == standard.kind && each.name == standard.name; });
    if (own == sheet.expressions.end()) {
      sheet.expressions.push_back(standard);
    } else if (own->kind != Kind::emote || gltf::vrma::find_preset(own->name) != nullptr ||
               !shows(character, static_cast<std::size_t>(own - sheet.expressions.begin()), blends)) {
      *own = standard;
    }
  }
  for (const Mixture& preset : plain.mixtures) {
    if (!character.body().find(channel_names::expression(preset.name))) sheet.mixtures.push_back(preset);
  }
  return sheet;
}

/// The receiver shares an expression's weight out among the shapes, so it must not be in them already.
Sheet unbound(Sheet sheet) {
  for (Mixture& mixture : sheet.mixtures) mixture.binds.clear();
  return sheet;
}

void note_what_is_lost(const Character& character, Report& report) {
  const Blends blends(character.body());
  const std::vector<Expression>& expressions = character.sheet().expressions;
  std::vector<std::string> lost;
  for (std::size_t i = 0; i < expressions.size(); ++i) {
    const Expression& each = expressions[i];
    const bool is_silence = each.kind == Kind::viseme && each.name == "sil";
    if (is_of_the_face(each) && !is_silence && !shows(character, i, blends)) lost.push_back(each.name);
  }
  if (lost.empty()) return;
  report.note({},
              "VMC carries only bones, VRM expressions and ARKit's shapes, so nothing shows of " +
                  first_few(lost, "or", in_quotes),
              "add them to the VRM as expressions");
}

Result<Actor> revised(Actor actor, const Sheet& sheet) {
  return actor.character.revised(unbound(sheet)).map([&](const Character& character) {
    actor.character = character;
    return actor;
  });
}

}  // namespace

Result<Actor> understudy(const Actor* named, const Files& files, const std::string& idle, Report& report) {
  const Gltf* model = named != nullptr ? std::get_if<Gltf>(&named->model) : nullptr;
  if (model == nullptr || is_stock_character(named->character.sheet().model)) {
    if (named != nullptr)
      report.note({}, "only an avatar's file can be shown, so a plain VRM performs in the character's place",
                  "name the receiver's own with --character");
    return generic_vrm_actor(files, idle).and_then([](const Actor& plain) {
      return revised(plain, plain_sheet());
    });
  }
  auto actor = revised(*named, model->avatar().vrm ? speaking_in_vowels(named->character).sheet()
                                                   : with_a_plain_face(named->character));
  if (actor) note_what_is_lost(actor->character, report);
  return actor;
}

Avatar avatar_of(const Actor& actor) {
  const Gltf* model = std::get_if<Gltf>(&actor.model);
  return model != nullptr ? model->avatar() : generic_vrm_avatar();
}

}  // namespace troupe::devices::vmc
