#include "production/take.hpp"

#include <cmath>

#include "base/files.hpp"
#include "player/clip_data.hpp"
#include "production/triggers.hpp"
#include "robot/clip_chooser.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::production {
namespace {

/// A performer does not replay a gap of over an hour.
constexpr Time longest_step = milliseconds(600'000);

}  // namespace

Result<Clip> bake_pick(const Pick& pick, const PlayArguments& arguments, Assets& assets) {
  return in_file(pick.document->path,
                 bake(pick.document->score, pick.clip, {arguments.profile, assets.sequence_lengths()}));
}

Result<Take> Take::of(const Pick& pick, const PlayArguments& arguments, Assets& assets, Casting& casting,
                      Listener& listener) {
  const auto clip = bake_pick(pick, arguments, assets);
  if (!clip) return failure(clip.error());
  const auto actor = casting.actor_for(*pick.document, &*clip);
  if (!actor) return failure(actor.error());
  std::optional<Character> character;
  if (*actor != nullptr) {
    character = (*actor)->character.including({&*clip, 1});
    Report report;
    warn_of_missing_channels(*clip, *character, report);
    listener.tell(report, pick.document->path);
  }
  Rehearsal rehearsal(arguments, character ? character->body() : body_for(*clip), listener);
  return rehearsal.append(pick, *clip).map([&] {
    Take take(rehearsal.script(), arguments.rate_hz);
    take.actor_ = *actor;
    take.character_ = character;
    take.script_.performer.spontaneous = casting.is_spontaneous(*pick.document);
    return take;
  });
}

Result<Take> Take::of(const std::vector<Document>& documents, const PlayArguments& arguments, Assets& assets,
                      Casting& casting, Listener& listener) {
  if (arguments.triggers.empty()) {
    const auto pick = choose_clip(documents, arguments, listener);
    return pick ? of(*pick, arguments, assets, casting, listener) : failure(pick.error());
  }

  if (!arguments.character.source.empty())
    return failure({}, "a trigger plays the robot's own clips, which no character performs",
                   "leave out --character");
  const robot::Repertoire repertoire = assets.repertoire();
  robot::ClipChooser chooser(arguments.seed);
  Rehearsal rehearsal(arguments, robot::vector_body(), listener);
  for (const std::string& trigger : arguments.triggers) {
    const auto name = draw_clip(repertoire, trigger, rehearsal.situation(), chooser, listener);
    const auto pick = name ? find_clip(documents, *name) : failure(name.error());
    const auto clip = pick ? bake_pick(*pick, arguments, assets) : failure(pick.error());
    const auto appended = clip ? rehearsal.append(*pick, *clip) : failure(clip.error());
    if (!appended) return failure(appended.error());
  }
  return Take(rehearsal.script(), arguments.rate_hz);
}

std::uint32_t Take::actuators() const {
  std::uint32_t named = 0;
  for (const Script::Input& input : script_.inputs)
    named |= input.binding ? input.binding->clip().data().actuators : 0;
  return named;
}

bool Take::is_only_touch() const {
  const auto is_touch = [](const Channel& channel) { return channel.part == part::touch; };
  return actuators() != 0 && std::all_of(body().channels().begin(), body().channels().end(), is_touch);
}

Time Take::frame_time(std::int64_t frame) const {
  if (!rate_hz_) return robot::tick * frame;
  return {std::llround(static_cast<double>(frame) * 1e6 / *rate_hz_)};
}

/// The last frame is the first at or after the end, unless `--until` comes before it.
std::int64_t Take::frame_count() const {
  const double rate_hz = rate_hz_.value_or(1 / robot::tick.seconds());
  auto last = std::max<std::int64_t>(0, static_cast<std::int64_t>(length().seconds() * rate_hz) - 1);
  while (frame_time(last) < length() && frame_time(last + 1) <= script_.stop) ++last;
  return last + 1;
}

Take::Run::Run(const Take& take)
    : take_(&take),
      performer_(take.character_ ? Performer(*take.character_, take.script_.performer)
                                 : Performer(take.script_.body, take.script_.performer)) {
  performer_.set_haptic_gain(take.script_.haptic_gain);
  performer_.set_interpolant(take.script_.interpolant);
  // What happens at the very start is kept.
  for (const Time before = take.head_start() - 1_us; performer_.now() < before;)
    performer_.advance(std::min(performer_.now() + longest_step, before), frame_);
}

void Take::Run::advance(Time time) {
  events_.clear();
  const std::vector<Script::Input>& inputs = take_->script_.inputs;
  for (; next_input_ < inputs.size() && inputs[next_input_].time <= time; ++next_input_) {
    step_to(inputs[next_input_].time);
    inputs[next_input_].apply_to(performer_);
  }
  step_to(time);
}

void Take::Run::step_to(Time time) {
  const Time head_start = take_->head_start();
  do {
    performer_.advance(std::min(performer_.now() + longest_step, head_start + time), frame_);
    for (const Event& event : frame_.events()) events_.emplace_back(event).time -= head_start;
  } while (performer_.now() < head_start + time);
}

void Take::run(Visits visits, const Visit& visit) const {
  Run run(*this);
  for (std::int64_t index = 0, count = frame_count(); index < count; ++index) {
    run.advance(frame_time(index));
    if (!visit(run.performer(), run.frame(), run.events())) return;
  }
  if (visits == Visits::even_frames || time_of(run.performer()) >= length()) return;
  run.advance(script_.stop);
  if (!run.events().empty()) visit(run.performer(), run.frame(), run.events());
}

}  // namespace troupe::production
