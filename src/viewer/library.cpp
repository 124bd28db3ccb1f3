#include "viewer/library.hpp"

#include "character/expression_names.hpp"

namespace troupe::viewer {

using studio::need;
using studio::StagedAvatar;

Library::Library(Commands& commands) {
  commands["library.open_model"] = [this](Call& call) { return open_model(call); };
  // Gives the paths of its sounds.
  commands["library.open_act"] = [this](Call& call) {
    auto act = std::make_shared<show::Act>(need(show::Act::open(call.bytes, call.text("timeline"))));
    Json::Array sounds;
    for (const std::string& path : act->files->listed()) {
      if (path != act->files->main() && !path.starts_with(show::sprites_folder)) sounds.emplace_back(path);
    }
    acts_[call.text("act")] = std::move(act);
    return Json(std::move(sounds));
  };
  commands["library.file"] = [this](Call& call) {
    call.reply = need(act(call)->files->read(call.text("path")));
    return Json();
  };
  commands["library.forget"] = [this](Call& call) {
    models_.erase(call.text("key"));
    acts_.erase(call.text("key"));
    return Json();
  };
  studio::offer_avatar_file(commands, [this](const Call& call) -> StagedAvatar& { return avatar(call); });
}

std::shared_ptr<const show::PackedActor> Library::model(const Call& call) const {
  return named_in(models_, call, "model").packed;
}

std::shared_ptr<const show::Act> Library::act(const Call& call) const {
  return named_in(acts_, call, "act");
}

Json Library::open_model(const Call& call) {
  Model model{std::make_shared<show::PackedActor>(need(show::PackedActor::open(call.bytes)))};
  const Actor& actor = model.packed->actor;
  if (std::holds_alternative<std::monostate>(actor.model))
    studio::refuse("the character has no model to show");
  if (const auto* file = std::get_if<Gltf>(&actor.model))
    model.avatar = std::make_unique<StagedAvatar>(*file);
  const auto emotes = expression_names(actor.character.sheet(), Expression::Kind::emote);
  Json::Object described{{"kind", kind_of(actor.model)},
                         {"emotes", Json::Array(emotes.begin(), emotes.end())}};
  models_[call.text("model")] = std::move(model);
  return described;
}

StagedAvatar& Library::avatar(const Call& call) {
  const Model& model = named_in(models_, call, "model");
  if (!model.avatar) studio::refuse("the model is no glTF file");
  return *model.avatar;
}

}  // namespace troupe::viewer
