#include "performer.hpp"

#include "avatar/skeleton.hpp"
#include "base/rotation.hpp"
#include "base/text.hpp"
#include "cast/suiting.hpp"
#include "mouths.hpp"
#include "troupe/robot/channels.hpp"

using namespace troupe;
using c::attempt_on;
using c::command;
using c::time_of;

namespace {

void step(troupe_performer& it, Time now) {
  it.performer.advance(now, it.frame);
  for (const Event& event : it.frame.events()) {
    if (it.event_count == it.events.size()) it.events.emplace_back();
    troupe_performer::KeptEvent& kept = it.events[it.event_count];
    kept.event = event;
    kept.kind = name_of(event.kind);
    kept.name = event.name;
    kept.setting = event.setting;
    ++it.event_count;
  }
}

/// It stops at each frame of speech on the way, so the host's frame rate changes nothing.
void advance_to(troupe_performer& it, Time now) {
  it.event_count = 0;
  now = std::max(now, it.performer.now());
  for (auto due = it.prompter.next_time(); due && *due <= now; due = it.prompter.next_time()) {
    if (*due > it.performer.now()) step(it, *due);
    it.prompter.prompt(it.performer);
  }
  step(it, now);
}

Result<Binding> binding_for(troupe_performer& it, const troupe_clip& clip, Report& report) {
  const c::Fitting fitting = clip.fitter.fit(clip.clip, it.performer.body(), it.character);
  if (fitting.grown) {
    if (const Result<void> recast = it.performer.recast(*fitting.grown); !recast)
      return failure(recast.error());
    it.character = fitting.grown;
    if (it.touch) it.touch->wiring = haptics::Wiring(it.performer.body(), *it.touch->device);
  }
  if (it.character) {
    warn_of_missing_channels(clip.clip, *it.character, report);
  } else {
    for (const std::string& channel : fitting.binding.missing_channels())
      report.warn({}, "the body has no channel " + in_quotes(channel) + ", so it is not played");
  }
  return fitting.binding;
}

troupe_bool answer_wait(troupe_performer* performer, const char* event, bool releases) {
  bool any = false;
  if (event != nullptr)
    command(performer, [&](Performer& it) { any = releases ? it.release(event) : it.cancel(event); });
  return any ? 1 : 0;
}

}  // namespace

troupe_performer* troupe_performer_new(const troupe_character* character, uint64_t seed,
                                       troupe_bool spontaneous, troupe_messages* messages) {
  return c::make<troupe_performer>(messages, [&](Report& /*report*/) -> Result<troupe_performer> {
    if (character == nullptr) return c::null_argument("character");
    troupe_performer made{Performer(character->character, {.seed = seed, .spontaneous = spontaneous != 0})};
    made.character = character->character;
    made.prompter = Prompter(character->character.sheet(), seed);
    if (character->avatar) {
      made.facing = Skeleton(*character->avatar).facing();
      made.posing.emplace(character->avatar);
    }
    advance_to(made, {});
    return made;
  });
}

troupe_performer* troupe_performer_for_clip(const troupe_clip* clip, uint64_t seed,
                                            troupe_messages* messages) {
  return c::make<troupe_performer>(messages, [&](Report& /*report*/) -> Result<troupe_performer> {
    troupe_performer made{Performer(clip != nullptr ? clip->body : robot::vector_body(), {.seed = seed})};
    advance_to(made, {});
    return made;
  });
}

void troupe_performer_free(troupe_performer* performer) {
  delete performer;
}

troupe_bool troupe_performer_advance(troupe_performer* performer, int64_t now_us, troupe_messages* messages) {
  return attempt_on(performer, messages, [&](troupe_performer& it, Report& /*report*/) -> Result<void> {
    advance_to(it, time_of(now_us));
    return {};
  });
}

troupe_bool troupe_performer_play(troupe_performer* performer, int32_t layer, const troupe_clip* clip,
                                  int64_t loops, int64_t fade_us, troupe_messages* messages) {
  return attempt_on(performer, messages, [&](troupe_performer& it, Report& report) -> Result<void> {
    if (clip == nullptr) return c::null_argument("clip");
    if (loops < 0) return failure({}, "the number of loops is negative", "use 0 to play for ever");
    return binding_for(it, *clip, report).and_then([&](const Binding& binding) {
      return it.performer.play(binding, {.layer = layer, .loops = loops, .fade = time_of(fade_us)});
    });
  });
}

void troupe_performer_stop(troupe_performer* performer, int32_t layer, int64_t fade_us) {
  command(performer, [&](Performer& it) { it.stop(layer, time_of(fade_us)); });
}

void troupe_performer_seek(troupe_performer* performer, int32_t layer, int64_t position_us) {
  command(performer, [&](Performer& it) { it.seek(time_of(position_us), layer); });
}

void troupe_performer_set_rate(troupe_performer* performer, int32_t layer, double rate) {
  command(performer, [&](Performer& it) { it.set_rate(rate, layer); });
}

void troupe_performer_set_weight(troupe_performer* performer, int32_t layer, float weight, int64_t fade_us) {
  command(performer, [&](Performer& it) { it.set_weight(weight, layer, time_of(fade_us)); });
}

troupe_bool troupe_performer_release(troupe_performer* performer, const char* event) {
  return answer_wait(performer, event, true);
}

troupe_bool troupe_performer_cancel(troupe_performer* performer, const char* event) {
  return answer_wait(performer, event, false);
}

troupe_bool troupe_performer_emote(troupe_performer* performer, const char* name, int32_t handling,
                                   float strength, int64_t hold_us, troupe_messages* messages) {
  using Handling = EmoteOptions::Handling;
  static_assert(Handling{TROUPE_EMOTE_ROUND_TRIP} == Handling::round_trip &&
                Handling{TROUPE_EMOTE_ON} == Handling::one_way_on &&
                Handling{TROUPE_EMOTE_OFF} == Handling::one_way_off &&
                Handling{TROUPE_EMOTE_TOGGLE} == Handling::two_way);
  return attempt_on(performer, messages, [&](troupe_performer& it, Report& /*report*/) -> Result<void> {
    if (name == nullptr) return c::null_argument("name");
    if (handling < TROUPE_EMOTE_ROUND_TRIP || handling > TROUPE_EMOTE_TOGGLE)
      return failure({}, "there is no such handling of an emote", "use one of TROUPE_EMOTE_*");
    EmoteOptions options{.handling = static_cast<Handling>(handling), .strength = strength};
    if (hold_us >= 0) options.hold = time_of(hold_us);
    return it.performer.emote(name, options);
  });
}

void troupe_performer_relax(troupe_performer* performer) {
  command(performer, [&](Performer& it) {
    it.relax();
    performer->prompter.hush(it);
  });
}

void troupe_performer_blink(troupe_performer* performer) {
  command(performer, [](Performer& it) { it.blink(); });
}

void troupe_performer_look(troupe_performer* performer, float yaw_deg, float pitch_deg) {
  command(performer, [&](Performer& it) { it.look(GazeAngles{yaw_deg, pitch_deg}); });
}

void troupe_performer_look_at(troupe_performer* performer, float x, float y, float z) {
  command(performer, [&](Performer& it) {
    if (const Vec3 point = rotated(performer->facing, {x, y, z}); is_finite(point)) it.look_at(point);
  });
}

void troupe_performer_look_ahead(troupe_performer* performer) {
  command(performer, [](Performer& it) { it.look(std::nullopt); });
}

troupe_bool troupe_performer_speak(troupe_performer* performer, const troupe_mouth* frames, uint32_t count,
                                   int64_t start_us, troupe_messages* messages) {
  // A stream may have begun before the performer did, so times here may be negative.
  const auto bounded = [](int64_t us) { return std::clamp(Time{us}, Time::endless() * -1, Time::endless()); };
  return attempt_on(performer, messages, [&](troupe_performer& it, Report& /*report*/) -> Result<void> {
    if (frames == nullptr && count != 0) return c::null_argument("array of frames");
    if (!it.character)
      return failure({}, "the performer has no character", "make it with troupe_performer_new");
    for (const troupe_mouth& mouth : c::span_at(frames, count))
      it.prompter.queue(c::frame_of(mouth, time_of((bounded(start_us) + bounded(mouth.time_us)).us)));
    return {};
  });
}

void troupe_performer_hush(troupe_performer* performer) {
  command(performer, [&](Performer& it) { performer->prompter.hush(it); });
}

troupe_bool troupe_performer_show_viseme(troupe_performer* performer, const char* name, float strength,
                                         troupe_messages* messages) {
  return attempt_on(performer, messages, [&](troupe_performer& it, Report& /*report*/) {
    return it.performer.show_viseme(name != nullptr ? name : "", strength);
  });
}

void troupe_performer_set_speaking(troupe_performer* performer, troupe_bool speaking) {
  command(performer, [&](Performer& it) { it.set_speaking(speaking != 0); });
}
