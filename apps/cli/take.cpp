#include "take.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "console.hpp"
#include "score/place.hpp"
#include "score/unroll.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::cli {
namespace {

/// Endless if it is too long to count.
Time scaled(Time time, double factor) {
  if (factor == 1 || time == Time::endless()) return time;
  return std::min(Time::from_ms(time.ms() * factor).value_or(Time::endless()), Time::endless());
}

Result<Pick> find_clip(const std::vector<Document>& documents, const std::string& clip) {
  std::vector<std::string> names;
  for (const Document& document : documents) {
    if (find_timeline(document.score, clip) != nullptr) return Pick{&document, clip};
    add_clip_names(document.score, names);
  }
  return failure(no_such_clip(clip, names));
}

Result<Pick> first_clip(const std::vector<Document>& documents, const std::string& input) {
  std::vector<std::string> names;
  for (const Document& document : documents) add_clip_names(document.score, names);
  if (names.empty()) return failure("", "there is no clip to play");
  if (names.size() > 1) {
    tell({Severity::note, input, "",
          fmt::format("playing {}, the first of {} clips", in_quotes(names[0]), names.size()),
          "choose another with --clip"});
  }
  return find_clip(documents, names[0]);
}

Result<Clip> bake_pick(const Pick& pick, const PlayArguments& arguments, Assets& assets) {
  auto clip = bake(pick.document->score, pick.clip, {arguments.profile, assets.sequence_lengths()});
  if (!clip) clip.error().file = pick.document->path.string();
  return clip;
}

Diagnostic no_such_group(const robot::Repertoire& repertoire, std::string_view name) {
  std::vector<std::string_view> names;
  for (const auto& entry : repertoire.triggers) names.emplace_back(entry.first);
  for (const auto& entry : repertoire.groups) names.emplace_back(entry.first);
  if (const auto trigger = repertoire.triggers.find(name); trigger != repertoire.triggers.end()) {
    return {.cause = fmt::format("the trigger {} names the group {}, which is missing", in_quotes(name),
                                 in_quotes(trigger->second))};
  }
  const auto likely = closest(name, names);
  return {.cause = "there is no trigger or group named " + in_quotes(name),
          .remedy =
              likely ? "did you mean " + in_quotes(*likely) + "?" : "name the groups' folder with --assets"};
}

}  // namespace

Take::Take(const PlayArguments& arguments, Body body)
    : arguments_(arguments), body_(std::move(body)), rehearsal_(new_performer()) {}

Performer Take::new_performer() const {
  return Performer(body_, {.seed = arguments_.seed, .idle_face = arguments_.idle > Time{}});
}

Result<Take> Take::of(const Pick& pick, const PlayArguments& arguments, Assets& assets) {
  const auto clip = bake_pick(pick, arguments, assets);
  if (!clip) return failure(clip.error());
  Take take(arguments, body_for(*clip));
  return take.append(pick, *clip).map([&] { return std::move(take); });
}

Result<Take> Take::of(const std::vector<Document>& documents, const PlayArguments& arguments,
                      Assets& assets) {
  if (arguments.triggers.empty()) {
    const auto pick = arguments.clip.empty() ? first_clip(documents, arguments.input)
                                             : find_clip(documents, arguments.clip);
    return pick ? of(*pick, arguments, assets) : failure(pick.error());
  }

  const robot::Repertoire repertoire = assets.repertoire();
  robot::ClipChooser chooser(arguments.seed);
  Take take(arguments, robot::vector_body());
  Frame frame;
  for (const std::string& trigger : arguments.triggers) {
    const robot::Group* group = repertoire.find(trigger);
    if (group == nullptr) return failure(no_such_group(repertoire, trigger));
    take.rehearsal_.advance(take.length_, frame);
    const auto* entry = chooser.choose(*group, {take.length_, arguments.mood, pose_of(frame).head_deg});
    if (entry == nullptr)
      return failure("", "the group of " + in_quotes(trigger) + " has no clip for this mood");
    tell({Severity::note, "", to_string(take.length_),
          in_quotes(trigger) + " plays " + in_quotes(entry->clip)});

    const auto pick = find_clip(documents, entry->clip);
    const auto clip = pick ? bake_pick(*pick, arguments, assets) : failure(pick.error());
    const auto appended = clip ? take.append(*pick, *clip) : failure(clip.error());
    if (!appended) return failure(appended.error());
  }
  return take;
}

Result<void> Take::append(const Pick& pick, const Clip& clip) {
  Input play{length_, Binding(clip, body_), {.rate = arguments_.speed, .loops = arguments_.loops}};
  if (picks_.empty()) {
    play.options.start = arguments_.from_is_written ? clip.first_played(arguments_.from) : arguments_.from;
    time_offset_ = scaled(play.options.start, 1 / arguments_.speed);
    if (arguments_.until) stop_ = *arguments_.until - time_offset_;
    if (stop_ < Time{}) return failure("", "--until is before --from");
  }
  const bool loops_for_ever = arguments_.loops == for_ever && clip.duration() > Time{};
  const Time whole =
      loops_for_ever ? Time::endless() : scaled(clip.duration(), static_cast<double>(arguments_.loops));
  const Time left =
      whole == Time::endless() ? whole : scaled(whole - play.options.start, 1 / arguments_.speed);
  const auto length = finite_length(clip.name(), left, stop_);
  if (!length) return failure(length.error());

  picks_.push_back(pick);
  if (length_ > stop_) return {};
  Frame frame;
  rehearsal_.advance(length_, frame);
  apply(inputs_.emplace_back(std::move(play)), rehearsal_);
  rehearse_to_end();
  return finite_length(clip.name(), length_, stop_).map([](Time) {});
}

/// Plays ahead to learn when the clip ends, releasing each wait on the way.
void Take::rehearse_to_end() {
  constexpr Time stride = milliseconds(1000);
  const Time horizon = std::min(stop_, limits::timeline_length) + 1_us;
  bool told_of_waits = false;
  Frame frame;
  for (length_ = horizon; rehearsal_.now() < horizon;) {
    const Performer checkpoint = rehearsal_;
    rehearsal_.advance(std::min(rehearsal_.now() + stride, horizon), frame);
    if (frame.events().empty()) continue;
    const Event last = frame.events().back();  // Nothing follows a wait or the end.
    if (last.kind != Event::Kind::wait && last.kind != Event::Kind::end) continue;

    rehearsal_ = checkpoint;
    if (last.kind == Event::Kind::end) {
      length_ = last.time + arguments_.idle;
      return;
    }
    if (!std::exchange(told_of_waits, true)) {
      tell({Severity::note, picks_.back().document->path.string(), place_of(picks_.back().clip),
            fmt::format("it waits for {}, and each wait is released after {}", in_quotes(last.name),
                        to_string(arguments_.wait)),
            "--wait sets how long"});
    }
    const Input& release =
        inputs_.emplace_back(Input{.time = last.time + arguments_.wait, .signal = std::string(last.name)});
    rehearsal_.advance(release.time, frame);
    apply(release, rehearsal_);
  }
}

void Take::apply(const Input& input, Performer& performer) {
  if (input.binding) {
    [[maybe_unused]] const auto played = performer.play(*input.binding, input.options);
    assert(played && "the clip was bound to this body");
  } else {
    performer.release(input.signal);
  }
}

Time Take::frame_time(std::int64_t frame) const {
  if (!arguments_.rate_hz) return robot::tick * frame;
  return {std::llround(static_cast<double>(frame) * 1e6 / *arguments_.rate_hz)};
}

/// The last frame is the first at or after the end, so that no event is missed, unless `--until` comes before
/// it.
std::int64_t Take::frame_count() const {
  const double rate_hz = arguments_.rate_hz.value_or(1 / robot::tick.seconds());
  auto last = std::max<std::int64_t>(0, static_cast<std::int64_t>(length().seconds() * rate_hz) - 1);
  while (frame_time(last) < length() && frame_time(last + 1) <= stop_) ++last;
  return last + 1;
}

void Take::run(const Visit& visit) const {
  Performer performer = new_performer();
  Frame frame;
  std::vector<Event> events;
  const auto advance = [&](Time time) {
    performer.advance(time, frame);
    events.insert(events.end(), frame.events().begin(), frame.events().end());
  };
  auto input = inputs_.begin();
  for (std::int64_t index = 0, count = frame_count(); index < count; ++index, events.clear()) {
    for (; input != inputs_.end() && input->time <= frame_time(index); ++input) {
      advance(input->time);
      apply(*input, performer);
    }
    advance(frame_time(index));
    if (!visit(performer, frame, events)) return;
  }
}

Playable read_playable(const PlayArguments& arguments, Assets& assets) {
  std::vector<Document> documents;
  Report report;
  for_each_document(arguments.input, report, [&](Document& document) {
    assets.name_sounds(document.score);
    documents.push_back(std::move(document));
  });
  tell(report);
  // A bad clip is a failure only if the user did not ask for a good one by name.
  const bool chose = !arguments.clip.empty() || !arguments.triggers.empty();
  const bool failed = documents.empty() || (report.count(Severity::error) > 0 && !chose);
  return {std::move(documents), failed ? Exit::bad_input : Exit::success};
}

}  // namespace troupe::cli
