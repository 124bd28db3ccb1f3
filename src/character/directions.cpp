#include "character/directions.hpp"

#include "base/vectors.hpp"
#include "character/showing.hpp"
#include "player/mixer.hpp"
#include "player/moment.hpp"

namespace troupe {
namespace {

/// One launch of an emote or a look.
struct Direct {
  const Voice& voice;
  std::uint32_t effect;
  Time played;  ///< Of its clip.
  Time elapsed;
  Time length;
  float weight;
};

/// Calls `visit(shape, direct)` for each launch of this kind that is under way and whose part is not locked.
template <class Shape, class Visit>
void for_each_launch(const PlayerState& state, Parts part, const Visit& visit) {
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    const Voice& voice = state.voices[i];
    const Clip::Data& clip = clip_of(voice);
    if (!clip.directs || (voice.locks & part) != 0) continue;
    const Time played = clip.frame_time(played_at(voice, state.now));
    Moment moment(clip, played);
    SoundingList effects;
    moment.find_effects(effects);
    for (const Sounding& sounding : effects) {
      const PackedLaunch& launch = *sounding.launch;
      const auto* shape = std::get_if<Shape>(&clip.effects[launch.target].shape);
      if (shape == nullptr) continue;
      const float weight =
          saturated(launch.magnitude) * moment.scene_of(sounding).weight * share_of(state, i);
      visit(*shape, Direct{voice, launch.target, played, sounding.elapsed, launch.length, weight});
    }
  }
}

std::optional<std::uint32_t> emote_of(const Character::Data& character, const Voice& voice,
                                      std::size_t effect) {
  const std::vector<std::uint32_t>& channels = voice.binding->effects[effect].channels;
  if (channels.empty() || character.emote_of_channel[channels[0]] < 0) return std::nullopt;
  return static_cast<std::uint32_t>(character.emote_of_channel[channels[0]]);
}

}  // namespace

Freedom freedom_of(const PlayerState& state) {
  Freedom freedom;
  for (std::size_t first = 0, end = 0; first < state.voice_count; first = end) {
    end = layer_end(state, first);
    float gaze = 1;
    float lids = 1;
    for (std::size_t i = first; i < end; ++i) {
      const Voice& voice = state.voices[i];
      freedom.has_launches = freedom.has_launches || voice.binding->directs;
      const Parts keyed = (voice.locks & part::face) != 0 ? 0 : voice.binding->keyed & ~voice.locks;
      if ((keyed & part::gaze) != 0) gaze -= share_of(state, i);
      if ((keyed & part::lids) != 0) lids -= share_of(state, i);
    }
    freedom.gaze *= gaze;
    freedom.lids *= lids;
  }
  return freedom;
}

void lay_ground(const Character::Data& character, Time time, Block* channels) {
  const std::vector<Block>& rest = character.body.data().rest;
  std::copy(rest.begin(), rest.end(), channels);
  if (!character.idle) return;
  const Binding::Data& idle = *character.idle->data();
  apply_clip(idle, idle.duration > Time{} ? std::max(time, Time{}) % idle.duration : Time{}, 0, channels);
}

void follow_looks(const Character::Data& character, const PlayerState& state, Aim& aim) {
  constexpr Easing smooth{Easing::Shape::sine, Easing::End::in_out};
  for_each_launch<Look>(state, part::face | part::gaze, [&](const Look& look, const Direct& direct) {
    const Vec2 sight = limited({channel_value(look.yaw_deg), channel_value(look.pitch_deg)},
                               character.reach.eyes + character.reach.head);
    const Time head_time = character.sheet.gaze.head_time;
    const Timing head = Timing{.on = head_time, .off = head_time}.fitted(direct.length);
    // The eyes set off with the head each way, and so arrive first.
    const Time jump = std::min(saccade_time(sight), head.on);
    const Timing eyes{.on = jump, .hold = std::min(head.on + head.hold - jump, Time::endless()), .off = jump};
    aim.sight = mix(aim.sight, sight, eyes.level_at(direct.elapsed, smooth) * direct.weight);
    aim.head =
        mix(aim.head, head_for(sight, character), head.level_at(direct.elapsed, smooth) * direct.weight);
  });
}

void show_emotes(const Character::Data& character, const PlayerState& state, Time ground_time,
                 float* channels, Block* scratch) {
  for_each_launch<Emote>(state, part::face, [&](const Emote& /*shape*/, const Direct& direct) {
    const auto emote = emote_of(character, direct.voice, direct.effect);
    if (!emote) return;
    for (const Controller& controller :
         character.emotes.controllers_of(character.emotes.expressions[*emote])) {
      const Timing timing = controller.timing.fitted(direct.length);
      const float level = timing.level_at(direct.elapsed, controller.easing);
      if (level == 0 || direct.weight == 0) continue;
      if (controller.anchored) {
        const Time since_on = direct.elapsed - timing.delay;
        lay_ground(character, ground_time - since_on, scratch);
        apply_clip(*direct.voice.binding, direct.played - since_on, direct.voice.locks, scratch);
      }
      // A choice cannot show in part, so it ignores the strength until its clip has all but faded away.
      const float weight =
          controller.action == Action::pick ? static_cast<float>(direct.weight > 0.1F) : direct.weight;
      show(controller, level * weight, channels, floats(scratch));
    }
  });
}

std::optional<LaunchedEmote> launched_emote(const Character::Data& character, const PlayerState& state,
                                            const Event& event) {
  const auto lead = event.kind == Event::Kind::launch ? lead_voice(state, event.layer) : std::nullopt;
  if (!lead || (state.voices[*lead].locks & part::events) != 0) return std::nullopt;
  const std::vector<PackedEffect>& effects = clip_of(state.voices[*lead]).effects;
  for (std::size_t i = 0; i < effects.size(); ++i) {
    if (effects[i].name.data() != event.name.data() || !std::holds_alternative<Emote>(effects[i].shape))
      continue;
    const auto emote = emote_of(character, state.voices[*lead], i);
    if (!emote) break;
    const Voice clock{.speed = state.records[*lead].rate};
    return LaunchedEmote{*emote, time_of(clock, event.duration)};
  }
  return std::nullopt;
}

}  // namespace troupe
