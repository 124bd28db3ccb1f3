#include "studio/stage/staging.hpp"

#include "studio/stage/staging_json.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::studio {
namespace {

int side_in(const Call& call, std::string_view name) {
  return static_cast<int>(call.index(name, limits::picture_side + 1));
}

}  // namespace

Staging::Staging(Commands& commands, const Shelf& shelf, Editor& editor, const Assets& assets,
                 const Casting& casting, Playback& playback)
    : casting_(casting), posing_(commands, editor, playback), robot_(commands, playback, posing_, sprites_) {
  commands["stage.load_sprites"] = [this, &shelf, &editor, &assets, &playback](Call& call) {
    if (assets.revision() != assets_revision_) playback.set_sequence_lengths(assets.sequence_lengths());
    return Json(load_sprites(shelf, editor.score(), assets, call.report));
  };
  commands["stage.puppet"] = [&casting, &playback](Call& call) {
    const auto* puppet = std::get_if<Puppet>(&casting.actor().model);
    if (puppet == nullptr) refuse("the character is no puppet");
    return send_image(call, puppet->draw(playback.performer().body(), playback.frame().channels(),
                                         side_in(call, "width"), side_in(call, "height")));
  };
  offer_avatar(commands, playback);
}

bool Staging::load_sprites(const Shelf& shelf, const Score& score, const Assets& assets, Report& report) {
  std::vector<std::string> names = pictures::sprites_named_in(score);
  if (names == sprite_names_ && assets.revision() == assets_revision_) return false;
  robot::SpriteLibrary loaded = assets.sprites().load(names, report);
  if (shelf.is_wanting()) return false;
  sprites_ = std::move(loaded);
  sprite_names_ = std::move(names);
  assets_revision_ = assets.revision();
  return true;
}

StagedAvatar& Staging::avatar(const Call& call) {
  const auto* file = std::get_if<Gltf>(&casting_.actor().model);
  if (file == nullptr || call.number("model_revision") != static_cast<double>(casting_.model_revision()))
    refuse("the avatar has left the stage");
  if (!avatar_ || model_revision_ != casting_.model_revision())
    avatar_ = std::make_unique<StagedAvatar>(*file);
  model_revision_ = casting_.model_revision();
  return *avatar_;
}

void Staging::offer_avatar(Commands& commands, const Playback& playback) {
  offer_avatar_file(commands, [this](const Call& call) -> StagedAvatar& { return avatar(call); });
  commands["stage.avatar_pose"] = [this, &playback](Call& call) {
    return avatar(call).send_pose(call, playback.performer().body(), playback.frame().channels());
  };
  commands["stage.avatar_release"] = [this](Call&) {
    if (model_revision_ != casting_.model_revision()) avatar_.reset();
    return Json();
  };
}

}  // namespace troupe::studio
