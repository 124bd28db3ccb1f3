#include "take.hpp"

#include <cmath>

#include "console.hpp"
#include "player/clip_data.hpp"
#include "triggers.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::cli {
namespace {

Result<Clip> bake_pick(const Pick& pick, const PlayArguments& arguments, Assets& assets) {
  auto clip = bake(pick.document->score, pick.clip, {arguments.profile, assets.sequence_lengths()});
  if (!clip) clip.error().file = pick.document->path.string();
  return clip;
}

}  // namespace

Result<Take> Take::of(const Pick& pick, const PlayArguments& arguments, Assets& assets, Casting& casting) {
  const auto clip = bake_pick(pick, arguments, assets);
  if (!clip) return failure(clip.error());
  const auto actor = casting.actor_for(*pick.document, &*clip);
  if (!actor) return failure(actor.error());
  std::optional<Character> character;
  if (*actor != nullptr) {
    character = (*actor)->character.including({&*clip, 1});
    Report report;
    warn_of_missing_channels(*clip, *character, report);
    tell(report, pick.document->path);
  }
  Rehearsal rehearsal(arguments, character ? character->body() : body_for(*clip));
  return rehearsal.append(pick, *clip).map([&] {
    Take take(rehearsal.script(), arguments.rate_hz);
    take.actor_ = *actor;
    take.character_ = character;
    take.script_.performer.spontaneous = casting.is_spontaneous(*pick.document);
    return take;
  });
}

Result<Take> Take::of(const std::vector<Document>& documents, const PlayArguments& arguments, Assets& assets,
                      Casting& casting) {
  if (arguments.triggers.empty()) {
    const auto pick = arguments.clip.empty() ? first_clip(documents, arguments.input)
                                             : find_clip(documents, arguments.clip);
    return pick ? of(*pick, arguments, assets, casting) : failure(pick.error());
  }

  if (!arguments.character.source.empty())
    return failure({}, "a trigger plays the robot's own clips, which no character performs",
                   "leave out --character");
  const robot::Repertoire repertoire = assets.repertoire();
  robot::ClipChooser chooser(arguments.seed);
  Rehearsal rehearsal(arguments, robot::vector_body());
  for (const std::string& trigger : arguments.triggers) {
    const auto name = draw_clip(repertoire, trigger, rehearsal.situation(), chooser);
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

void Take::run(Visits visits, const Visit& visit) const {
  Performer performer =
      character_ ? Performer(*character_, script_.performer) : Performer(script_.body, script_.performer);
  performer.set_haptic_gain(script_.haptic_gain);
  performer.set_interpolant(script_.interpolant);
  Frame frame;
  // In strides, since a performer does not replay a gap of over an hour. What happens at the very start is
  // kept.
  for (const Time before = head_start() - 1_us; performer.now() < before;)
    performer.advance(std::min(performer.now() + 600'000_ms, before), frame);
  std::vector<Event> events;
  const auto advance = [&](Time time) {
    performer.advance(head_start() + time, frame);
    for (const Event& event : frame.events()) events.emplace_back(event).time -= head_start();
  };
  auto input = script_.inputs.begin();
  const auto play_to = [&](Time time) {
    events.clear();
    for (; input != script_.inputs.end() && input->time <= time; ++input) {
      advance(input->time);
      input->apply_to(performer);
    }
    advance(time);
  };
  for (std::int64_t index = 0, count = frame_count(); index < count; ++index) {
    play_to(frame_time(index));
    if (!visit(performer, frame, events)) return;
  }
  if (visits == Visits::even_frames || time_of(performer) >= length()) return;
  play_to(script_.stop);
  if (!events.empty()) visit(performer, frame, events);
}

}  // namespace troupe::cli
