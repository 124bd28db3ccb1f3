#include "production/playing.hpp"

#include <deque>
#include <set>

#include "devices/ensemble.hpp"
#include "disk/disk.hpp"
#include "media/mixer.hpp"
#include "production/passes.hpp"
#include "production/take_assets.hpp"

namespace troupe::production {
namespace {

/// Each device's casting is rehearsed apart, and most have the same to say.
class SaidOnce final : public Listener {
 public:
  explicit SaidOnce(Listener& listener) : listener_(listener) {}

  std::unique_ptr<Meter> begin(std::string label, std::int64_t total) override {
    return listener_.begin(std::move(label), total);
  }

 private:
  void hear(Diagnostic diagnostic) override {
    if (said_.insert(to_string(diagnostic)).second) listener_.tell(std::move(diagnostic));
  }

  Listener& listener_;
  std::set<std::string> said_;
};

/// Whoever has no clip to play stands there for as long as the microphone is on.
void stand_for_microphone(std::vector<Document>& documents) {
  if (documents.empty())
    documents.push_back({.score = {.timelines = {{.name = "live"}}}, .is_standing_by = true});
  for (Document& document : documents) {
    if (document.is_standing_by) document.score.timelines[0].end = limits::timeline_length;
  }
}

bool plays_one_timeline_whole(const PlayingArguments& arguments) {
  const PlayArguments& play = arguments.play;
  return !arguments.microphone && play.triggers.size() <= 1 && play.from == Time{} && !play.until &&
         play.speed == 1;
}

Diagnostic of_microphone(Diagnostic diagnostic) {
  diagnostic.file = "mic";
  return diagnostic;
}

}  // namespace

struct Playing::State {
  /// One casting of the performance, and the devices' view of it.
  struct Role {
    std::optional<Actor> understudy;
    std::optional<Take> take;
    robot::SpriteLibrary sprites;
    devices::Programme programme;
  };

  State(std::vector<Document> read, PlayingArguments asked, Listener& caller)
      : documents(std::move(read)),
        arguments(std::move(asked)),
        listener(caller),
        casting(arguments.play.character, false, listener) {}

  /// The one that was asked for, or that the clip came in. Null for nobody.
  Result<const Actor*> named_actor() {
    const PlayArguments& play = arguments.play;
    if (arguments.actor != nullptr) return arguments.actor;
    if (!play.triggers.empty()) return nullptr;
    const auto pick = choose_clip(documents, play, listener);
    return pick ? casting.actor_for(*pick->document) : failure(pick.error());
  }

  Result<void> rehearse(Role& role, const Actor* actor, Assets& assets) {
    PlayArguments play = arguments.play;
    play.until = play.until.value_or(play.from + limits::timeline_length);
    casting.insist_on(actor);
    auto take = Take::of(documents, play, assets, casting, listener);
    if (!take) return failure(take.error());
    role.take = std::move(*take);
    return {};
  }

  Result<void> load_sound(const Take& take, Assets& assets) {
    Report report;
    Result<media::Mixer> mixer = media::Mixer::load(sounds_of(take, assets, report), report);
    listener.tell(report, take.picks()[0].document->path);
    if (!mixer) return failure(mixer.error());
    if (arguments.play.until) mixer->cut_at(media::Mixer::frames_in(take.script().stop));
    if (!mixer->empty()) sound.emplace(std::move(*mixer));
    return {};
  }

  Result<void> choose_usual_devices(const Take& take) {
    const auto choice = [](std::string_view kind) { return devices::parse_choice(kind).value(); };
    Report unused;
    if (microphone) arguments.on.push_back(choice("vmc"));
    if (sound) arguments.on.push_back(choice("speaker"));
    if (take.actuators() != 0 && !choice("gamepad").kind->list(unused).empty())
      arguments.on.push_back(choice("gamepad"));
    if (!arguments.on.empty()) return {};
    return failure({}, "it has no sound, and no gamepad has touch to play, so nothing would happen",
                   "name a device with --on, such as vector or vmc; `troupe devices` lists them");
  }

  void write_programme(Role& role, Assets& assets) {
    const Take& take = *role.take;
    const Pick& pick = take.picks()[0];
    Report report;
    if (take.shows_robot()) role.sprites = sprites_of(take, arguments.image_map, assets, report);
    listener.tell(report, pick.document->path);

    devices::Programme& programme = role.programme;
    programme.body = take.body();
    programme.length = take.length();
    programme.is_live = microphone != nullptr;
    programme.begin = [&take, ear = microphone.get()] { return pass_through(take, ear); };
    programme.actor = take.actor();
    programme.sound = sound ? &*sound : nullptr;
    programme.sprites = &role.sprites;
    programme.screen = arguments.screen;
    if (plays_one_timeline_whole(arguments))
      programme.source = devices::Programme::Source{&pick.document->score, pick.clip, take.script().performer,
                                                    arguments.play.profile};
  }

  Result<const devices::Programme*> programme_for(const devices::Choice& choice, const Actor* named,
                                                  Assets& assets) {
    const devices::Kind& kind = *choice.kind;
    const devices::Programme& as_cast = roles.front().programme;
    if (kind.understudy == nullptr || (kind.plays_as_cast != nullptr && kind.plays_as_cast(as_cast)))
      return &as_cast;
    if (!arguments.play.triggers.empty()) {
      return failure(
          {.file = choice.name(),
           .cause =
               "it needs a character, and a trigger plays the robot's own clips, which no character performs",
           .remedy = "name a clip with --clip instead"});
    }
    Report report;
    auto understudy = kind.understudy(named, disk(), arguments.play.character.idle, report);
    listener.tell(report, choice.name());
    if (!understudy) return failure(understudy.error());
    Role& role = roles.emplace_back();
    role.understudy = std::move(*understudy);
    return rehearse(role, &*role.understudy, assets).map([&] {
      write_programme(role, assets);
      return &std::as_const(role.programme);
    });
  }

  Result<void> open_microphone() {
    if (!arguments.microphone) return {};
    if (!arguments.play.triggers.empty())
      return failure({}, "a trigger plays the robot's own clips, in which nobody can speak",
                     "leave out --mic, or use --clip");
    stand_for_microphone(documents);
    auto opened = devices::Microphone::open(*arguments.microphone);
    if (!opened) return failure(of_microphone(opened.error()));
    microphone = std::move(*opened);
    return {};
  }

  Result<void> open_devices(const Actor* named, Assets& assets) {
    write_programme(roles.front(), assets);
    std::vector<devices::Part> parts;
    for (const devices::Choice& choice : arguments.on) {
      const auto programme = programme_for(choice, named, assets);
      if (!programme) return failure(programme.error());
      parts.push_back({choice, *programme});
    }
    Report report;
    auto opened = devices::Ensemble::open(parts, report);
    listener.tell(report);
    if (!opened) return failure(opened.error());
    ensemble = std::move(*opened);
    return {};
  }

  std::vector<Document> documents;
  PlayingArguments arguments;
  SaidOnce listener;
  Casting casting;
  std::unique_ptr<devices::Microphone> microphone;
  std::optional<media::Mixer> sound;
  std::deque<Role> roles;  // The first is the named actor's.
  std::optional<devices::Ensemble> ensemble;
};

Playing::Playing(std::unique_ptr<State> state) : state_(std::move(state)) {}
Playing::Playing(Playing&& other) noexcept = default;
Playing::~Playing() = default;

Result<Playing> Playing::open(std::vector<Document> documents, PlayingArguments arguments, Assets& assets,
                              Listener& listener) {
  auto state = std::make_unique<State>(std::move(documents), std::move(arguments), listener);
  const Result<const Actor*> named = state->open_microphone().and_then([&] { return state->named_actor(); });
  if (!named) return failure(named.error());
  State::Role& lead = state->roles.emplace_back();
  return state->rehearse(lead, *named, assets)
      .and_then([&] { return state->load_sound(*lead.take, assets); })
      .and_then([&] {
        return state->arguments.on.empty() ? state->choose_usual_devices(*lead.take) : Result<void>();
      })
      .and_then([&] { return state->open_devices(*named, assets); })
      .map([&] { return Playing(std::move(state)); });
}

const std::vector<devices::Choice>& Playing::devices() const {
  return state_->arguments.on;
}

Time Playing::length() const {
  return state_->roles.front().programme.length;
}

Result<void> Playing::get_ready() {
  return state_->ensemble->get_ready();
}

Time Playing::run_up() const {
  return state_->ensemble->run_up();
}

Result<void> Playing::play(const std::function<bool()>& is_stopped) && {
  Result<void> hearing;
  const auto is_over = [&] {
    if (state_->microphone) hearing = state_->microphone->check().map_error(of_microphone);
    return !hearing || is_stopped();
  };
  Report report;
  const Result<void> played = std::move(*state_->ensemble).play(is_over, report);
  state_->listener.tell(report);
  return played ? hearing : played;
}

std::vector<devices::Listing> list_devices(Listener& listener) {
  Report report;
  std::vector<devices::Listing> all = devices::list_devices(report);
  listener.tell(report);
  for (devices::Listing& microphone : devices::Microphone::list()) all.push_back(std::move(microphone));
  return all;
}

}  // namespace troupe::production
