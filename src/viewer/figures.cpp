#include "viewer/figures.hpp"

#include <charconv>

#include "picture/robot_model.hpp"
#include "show/presence.hpp"
#include "show/showing.hpp"
#include "studio/stage/staging_json.hpp"
#include "studio/stage/staging_model.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::viewer {
namespace {

using show::Presence;
using show::Showing;
using studio::need;
using studio::refuse;

/// From decimal text, since a page's numbers do not hold 64 bits.
template <class Integer>
Integer integer_in(const Call& call, std::string_view name) {
  const std::string& text = call.text(name);
  Integer value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc())
    refuse("its " + std::string(name) + " is no whole number");
  return value;
}

Json describe(const show::ScheduledSound& sound) {
  return Json::Object{{"path", sound.path},
                      {"start_ms", studio::to_json(sound.start)},
                      {"stop_ms", studio::to_json(sound.stop)},
                      {"volume", sound.volume}};
}

}  // namespace

Figures::Figures(Commands& commands, const Library& library) {
  offer_casting(commands, library);
  offer_directing(commands);
  offer_drawing(commands);
}

template <class Kind>
Kind& Figures::appearance(const Call& call) {
  auto* found = dynamic_cast<Kind*>(figure(call).appearance.get());
  if (found == nullptr) refuse("the figure is of another kind");
  return *found;
}

void Figures::add(const Call& call, Figure figure) {
  const Actor::Model& model = figure.model->actor.model;
  if (const auto* file = std::get_if<Gltf>(&model))
    figure.poser.emplace(file->avatar(), figure.appearance->body());
  if (std::holds_alternative<Actor::Robot>(model))
    figure.screen.emplace(robot::ScreenOptions{.noise = false}, figure.act ? &figure.act->sprites : nullptr);
  figures_.insert_or_assign(call.text("figure"), std::move(figure));
}

picture::Model& Figures::robot() {
  if (!robot_) robot_ = picture::robot_model();
  return *robot_;
}

void Figures::offer_casting(Commands& commands, const Library& library) {
  // Gives the rate at which it plays.
  commands["figure.perform"] = [this, &library](Call& call) {
    Figure figure{library.model(call), library.act(call)};
    const show::Timing timing{Time{integer_in<std::int64_t>(call, "start_time_us")}, call.number("rate"),
                              integer_in<std::uint64_t>(call, "seed"), call.flag("loop")};
    Showing showing = need(Showing::of(figure.act->clip, figure.model->actor.character, timing));
    const double rate = showing.schedule().rate();
    figure.appearance = std::make_unique<Showing>(std::move(showing));
    add(call, std::move(figure));
    return Json(rate);
  };
  commands["figure.attend"] = [this, &library](Call& call) {
    Figure figure{library.model(call)};
    figure.appearance =
        std::make_unique<Presence>(figure.model->actor, integer_in<std::uint64_t>(call, "seed"));
    add(call, std::move(figure));
    return Json();
  };
  commands["figure.remove"] = [this](Call& call) {
    figures_.erase(call.text("figure"));
    return Json();
  };
  commands["figure.sounds"] = [this](Call& call) {
    Json::Array sounds;
    for (const auto& sound :
         appearance<Showing>(call).sounds(call.time("from_ms"), call.time("to_ms"), call.flag("begun")))
      sounds.push_back(describe(sound));
    return Json(std::move(sounds));
  };
}

void Figures::offer_directing(Commands& commands) {
  const auto offer = [&](const std::string& name, auto direct) {
    commands[name] = [this, direct](Call& call) {
      frame(call);
      direct(appearance<Presence>(call), call);
      return Json();
    };
  };
  offer("guest.emote", [](Presence& guest, const Call& call) { guest.emote(call.text("name")); });
  offer("guest.walk", [](Presence& guest, const Call& call) { guest.walk(call.number("speed")); });
  offer("guest.speak", [](Presence& guest, const Call& call) { guest.speak(call.bytes); });
  offer("guest.look", [](Presence& guest, const Call& call) {
    if (!call.has("yaw_deg")) return guest.look({});
    guest.look(
        GazeAngles{static_cast<float>(call.number("yaw_deg")), static_cast<float>(call.number("pitch_deg"))});
  });
}

void Figures::offer_drawing(Commands& commands) {
  commands["figure.channels"] = [this](Call& call) {
    call.send(frame(call).channels());
    Json::Array names;
    for (const Channel& channel : figure(call).appearance->body().channels())
      names.emplace_back(channel.name);
    return Json(std::move(names));
  };
  commands["figure.avatar_pose"] = [this](Call& call) {
    const std::optional<Poser>& poser = figure(call).poser;
    if (!poser) refuse("the figure is no avatar");
    poser->pose(frame(call).channels(), pose_);
    studio::send_avatar_pose(call, pose_);
    return Json();
  };
  commands["stage.robot_model"] = [this](Call& call) { return studio::send_model(call, robot()); };
  commands["figure.robot_pose"] = [this](Call& call) {
    studio::send_robot_pose(call, robot(), pose_of(frame(call)));
    return Json();
  };
  // That of the last pose.
  commands["figure.screen"] = [this](Call& call) {
    Figure& shown = figure(call);
    if (!shown.screen) refuse("the figure is no robot");
    robot::ScreenContent content;
    shown.appearance->screen(content);
    return studio::send_image(call, shown.screen->draw(content));
  };
  commands["figure.puppet"] = [this](Call& call) {
    const Figure& shown = figure(call);
    const auto* puppet = std::get_if<Puppet>(&shown.model->actor.model);
    if (puppet == nullptr) refuse("the figure is no puppet");
    const auto side = static_cast<int>(call.index("side", limits::picture_side + 1));
    return studio::send_image(call,
                              puppet->draw(shown.appearance->body(), frame(call).channels(), side, side));
  };
}

}  // namespace troupe::viewer
