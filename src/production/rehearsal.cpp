#include "production/rehearsal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/text.hpp"
#include "player/voice.hpp"
#include "score/place.hpp"
#include "score/playable.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::production {
namespace {

/// Endless if it is too long to count.
Time scaled(Time time, double factor) {
  if (factor == 1 || time == Time::endless()) return time;
  return std::min(Time::from_ms(time.ms() * factor).value_or(Time::endless()), Time::endless());
}

/// Where the last loop ends, counted from the start of the first. May be endless.
Time last_position(const Clip& clip, std::int64_t loops) {
  const Time period = clip.data().loop_period();
  if (period == Time{} || clip.duration() == Time::endless()) return clip.duration();
  if (loops == for_ever || loops > Time::endless() / period) return Time::endless();
  return period * (loops - 1) + clip.duration();
}

/// How long a clip plays if nothing waits, by the player's own clock, which rounds the speed.
Time unbroken_length(const Body& body, const Script::Input& play) {
  Player player(body);
  [[maybe_unused]] const auto played = player.play(*play.binding, play.options);
  assert(played && "the clip was bound to this body");
  return time_of(state_of(player).voices[0], last_position(play.binding->clip(), play.options.loops));
}

bool may_wait(const Pick& pick, const Clip& clip) {
  if (clip.profile() == Profile::firmware) return false;
  const auto waits = [](const Signal& signal) { return signal.waits; };
  for (const Timeline& timeline : extract_timeline(pick.document->score, pick.clip).timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      const auto* signals = std::get_if<Signals>(&track->content);
      if (signals != nullptr && std::any_of(signals->items.begin(), signals->items.end(), waits)) return true;
    }
  }
  return false;
}

}  // namespace

Rehearsal::Rehearsal(const PlayArguments& arguments, const Body& body, Listener& listener)
    : arguments_(arguments),
      listener_(listener),
      script_{.body = body,
              .performer = {.seed = arguments.seed, .idle_face = arguments.idle > Time{}},
              .haptic_gain = arguments.touch.gain,
              .interpolant = arguments.touch.interpolant},
      performer_(body, script_.performer) {}

robot::Situation Rehearsal::situation() {
  Frame frame;
  performer_.advance(script_.length, frame);
  return {script_.length, arguments_.mood, pose_of(frame).head_deg};
}

Result<void> Rehearsal::append(const Pick& pick, const Clip& clip) {
  Script::Input play{
      script_.length, Binding(clip, script_.body), {.rate = arguments_.speed, .loops = arguments_.loops}};
  if (script_.picks.empty()) {
    if (auto spanned = set_span(clip, play.options); !spanned) return spanned;
  }
  const Time unbroken = unbroken_length(script_.body, play);
  if (const auto length = finite_length(clip.name(), unbroken, script_.stop); !length)
    return failure(length.error());

  script_.picks.push_back(pick);
  if (play.time > script_.stop) return {};
  Frame frame;
  performer_.advance(play.time, frame);
  script_.inputs.emplace_back(play).apply_to(performer_);
  const Time horizon = std::min(script_.stop, limits::timeline_length) + 1_us;
  const Time end = may_wait(pick, clip) ? play_through_waits(horizon) : play.time + unbroken;
  script_.length = end < horizon ? std::min(end + arguments_.idle, horizon) : horizon;
  if (arguments_.again_from) play_again(play, horizon);
  return finite_length(clip.name(), script_.length, script_.stop).map([](Time) {});
}

void Rehearsal::play_again(Script::Input play, Time horizon) {
  constexpr Time shortest_pass = 10_ms;
  play.options.start = *arguments_.again_from;
  const Time pass = unbroken_length(script_.body, play);
  for (; pass >= shortest_pass && script_.length < horizon; script_.length += pass)
    script_.inputs.emplace_back(play).time = script_.length;
}

/// Applies `--from` and `--until`, which go by the first clip.
Result<void> Rehearsal::set_span(const Clip& clip, PlayOptions& options) {
  options.start = arguments_.from_is_written ? clip.first_played(arguments_.from) : arguments_.from;
  if (const Time end = last_position(clip, options.loops); options.start > end) {
    const bool as_written = arguments_.from_is_written && options.loops == 1;
    return failure(place_of(clip.name()),
                   fmt::format("--from {} is past its end, at {}", to_string(arguments_.from),
                               to_string(as_written ? clip.cursor_at(end) : end)));
  }
  script_.time_offset = scaled(options.start, 1 / arguments_.speed);
  if (arguments_.until) script_.stop = *arguments_.until - script_.time_offset;
  if (script_.stop < Time{}) return failure("", "--until is before --from");
  return {};
}

/// Plays ahead, releasing each wait on the way. Returns when the clip ends, or `horizon` if that is sooner.
Time Rehearsal::play_through_waits(Time horizon) {
  constexpr Time stride = milliseconds(1000);
  bool told_of_waits = false;
  Frame frame;
  while (performer_.now() < horizon) {
    const Performer checkpoint = performer_;
    performer_.advance(std::min(performer_.now() + stride, horizon), frame);
    if (frame.events().empty()) continue;
    const Event last = frame.events().back();  // Nothing follows a wait or the end.
    if (last.kind != Event::Kind::wait && last.kind != Event::Kind::end) continue;

    performer_ = checkpoint;
    if (last.kind == Event::Kind::end) return last.time;
    if (!std::exchange(told_of_waits, true)) {
      const Pick& pick = script_.picks.back();
      listener_.tell({Severity::note, pick.document->path.string(), place_of(pick.clip),
                      fmt::format("it waits for {}, and each wait is released after {}", in_quotes(last.name),
                                  to_string(arguments_.wait)),
                      "--wait sets how long"});
    }
    const Script::Input& release = script_.inputs.emplace_back(
        Script::Input{.time = last.time + arguments_.wait, .signal = std::string(last.name)});
    performer_.advance(release.time, frame);
    release.apply_to(performer_);
  }
  return horizon;
}

}  // namespace troupe::production
