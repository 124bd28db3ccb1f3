#include "studio/playing/playback.hpp"

#include <algorithm>

#include "perform/soundings.hpp"
#include "player/clip_data.hpp"
#include "score/names.hpp"
#include "score/repeat_map.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::studio {
namespace {

/// A clip that launches one effect or timeline, and stops an endless one after a while.
Result<Clip> bake_audition(const Editor& editor, const std::string& name, const BakeOptions& options) {
  Launch launch{.effect = name};
  if (editor.launchables()[name].length == Time::endless()) launch.duration = 3000_ms;
  Score score = extract_timeline(editor.score(), name);
  if (score.timelines.empty()) score.effects = editor.score().effects;
  const std::string own = FreshNames(score).claim("audition");
  const Profile profile = score.timelines.empty() ? Profile::full : score.timelines[0].profile;
  score.timelines.push_back({.name = own, .tracks = {{name, Launches{{launch}}}}, .profile = profile});
  return bake(score, own, options);
}

/// Whether baking it again takes so little of a frame that it can follow a drag.
bool is_quick_to_bake(const Clip& clip) {
  constexpr std::size_t most_items = 3000;
  std::size_t items = 0;
  for (const Section& section : clip.data().sections) {
    items += section.host_cues.items.size() + section.motor_cues.items.size();
    for (const PackedCurve& curve : section.curves)
      items += curve.values.size() / std::clamp<std::size_t>(curve.channels.size(), 1, 16);
  }
  for (const PackedEffect& effect : clip.data().effects) {
    const auto* haptic = std::get_if<Haptic>(&effect.shape);
    const auto* contour = haptic != nullptr ? std::get_if<haptics::Contour>(&haptic->kind) : nullptr;
    items += 1 + effect.curve.values.size() + (contour != nullptr ? contour->amplitude.size() : 0);
  }
  return items <= most_items;
}

/// Of two that are alike, the later is inside.
std::optional<std::size_t> innermost_repeat(const std::vector<Repeat>& repeats, Time written) {
  const auto length = [&](std::size_t index) { return repeats[index].end - repeats[index].start; };
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < repeats.size(); ++index) {
    const bool holds = repeats[index].start <= written && written < repeats[index].end;
    if (holds && (!found || length(index) <= length(*found))) found = index;
  }
  return found;
}

Time position_in(const Call& call, std::string_view name) {
  return std::clamp(call.time(name), Time{}, longest_play);
}

/// The first instant at which any event waits, with the names of those that do. Null if there is none.
Json first_wait(const Clip& clip, Time from, Time to) {
  std::optional<Time> first;
  Json::Array names;
  for_each_event(clip, from, to, 0, [&](const Event& event, Time played) {
    if (event.kind != Event::Kind::wait || played != first.value_or(played)) return;
    first = played;
    names.emplace_back(event.name);
  });
  if (!first) return {};
  return Json::Object{{"played_ms", to_json(*first)}, {"names", std::move(names)}};
}

}  // namespace

Playback::Playback(Commands& commands, Editor& editor, const Casting& casting)
    : editor_(editor),
      casting_(casting),
      replay_(need(bake(editor.score(), editor.timeline().name)), casting.character()),
      performer_(replay_.at({}, frame_)) {
  // Null if nothing had changed. The frame is stale until the next seek.
  commands["playback.refresh"] = [this](Call& call) -> Json {
    if (!refresh({editor_.revision(), call.has("audition") ? call.text("audition") : ""})) return {};
    return Json::Object{{"duration_ms", to_json(clip().duration())}, {"is_quick", is_quick_to_bake(clip())}};
  };
  commands["playback.set_playing"] = [this](Call& call) {
    editor_.set_playing(call.flag("playing"));
    return Json();
  };
  // Where the cursor is after playing for `played_ms`, or when it first reaches `written_ms`.
  commands["playback.place"] = [this](Call& call) {
    return place(call.has("played_ms") ? position_in(call, "played_ms")
                                       : clip().first_played(position_in(call, "written_ms")));
  };
  commands["playback.seek"] = [this](Call& call) {
    seek(position_in(call, "played_ms"));
    return place(played_);
  };
  commands["playback.advance"] = [this](Call& call) {
    advance(position_in(call, "played_ms"));
    return place(played_);
  };
  // The character lives on while the clip stands still.
  commands["playback.linger"] = [this](Call& call) {
    performer_.pause();
    performer_.advance(performer_.now() + position_in(call, "by_ms"), frame_);
    return Json();
  };
  commands["playback.channels"] = [this](Call&) {
    Json::Object values;
    for (const Channel& channel : performer_.body().channels())
      values.push_back({channel.name, frame_.channels()[values.size()]});
    return Json(std::move(values));
  };
  commands["playback.first_wait"] = [this](Call& call) {
    return first_wait(clip(), position_in(call, "from_ms"), position_in(call, "to_ms"));
  };
}

void Playback::set_sequence_lengths(robot::SequenceLengths lengths) {
  sequence_lengths_ = std::move(lengths);
  source_.reset();
}

bool Playback::refresh(const Source& wanted) {
  if (source_ == wanted && casting_revision_ == casting_.revision()) return false;
  const auto baked = [&]() -> Result<Clip> {
    const BakeOptions options{.sequence_lengths = sequence_lengths_};
    if (source_ == wanted) return clip();
    if (!wanted.audition.empty()) return bake_audition(editor_, wanted.audition, options);
    return bake(editor_.score(), editor_.timeline().name, options);
  };
  replay_ = Replay(need(baked()), casting_.character());
  source_ = wanted;
  casting_revision_ = casting_.revision();
  ++revision_;
  return true;
}

void Playback::seek(Time played) {
  performer_ = replay_.at(played, frame_);
  played_ = played;
}

/// Unlike a seek, it keeps what the performer was told.
void Playback::advance(Time played) {
  constexpr Time longest_stride = 5000_ms;
  if (played < played_ || played - played_ > longest_stride) return seek(played);
  performer_.resume();
  performer_.advance(performer_.now() + (played - played_), frame_);
  played_ = played;
}

Json Playback::place(Time played) const {
  // Past the end, where the next key may go, the cursor simply goes on.
  const Time written = clip().cursor_at(played) + std::max(played - clip().duration(), Time{});
  return Json::Object{{"played_ms", to_json(played)},
                      {"written_ms", to_json(written)},
                      {"repeat", or_null(innermost_repeat(editor_.timeline().repeats, written))}};
}

}  // namespace troupe::studio
