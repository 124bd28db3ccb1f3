#include "character/directions.hpp"

#include "character/launches.hpp"
#include "character/overlay.hpp"
#include "character/showing.hpp"
#include "player/mixer.hpp"

namespace troupe {
namespace {

/// Whether the voice's curves move this part of the face.
bool keys(const Voice& voice, Parts part) {
  return (voice.binding->keyed & part) != 0 && (voice.locks & (part::face | part)) == 0;
}

/// Shows one launch of an emote as the queue would show it alone.
class EmoteShower {
 public:
  EmoteShower(const Character::Data& character, const BakedExpression& emote, const Launched& launched,
              Time idle_time, Block* scratch)
      : character_(character), emote_(emote), launched_(launched), idle_time_(idle_time), scratch_(scratch) {}

  void show_all(float* channels) const {
    character_.emotes.for_each_slot(
        emote_, [&](std::span<const std::uint32_t> turns) { show_slot(turns, channels); });
  }

 private:
  /// A controller that has taken its slot over.
  struct Turn {
    const Controller* controller = nullptr;
    Timing timing;
    Overlay from;
    Overlay to;

    [[nodiscard]] Overlay at(Time elapsed) const {
      if (controller == nullptr) return {};
      const bool is_rising = elapsed < timing.delay + timing.on;
      return (is_rising ? from : Overlay{}).towards(to, timing.level_at(elapsed, controller->easing));
    }
  };

  void show_slot(std::span<const std::uint32_t> controllers, float* channels) const {
    const Time elapsed = launched_.elapsed;
    Turn turn;
    for (const std::uint32_t index : controllers) {
      const Controller& controller = character_.emotes.controllers[index];
      const Timing timing = launched_.timing_of(emote_, controller);
      if (timing.delay > elapsed || controller.action == Action::signal) break;
      turn = {&controller, timing, turn.at(timing.delay), goal_of(controller, elapsed - timing.delay)};
    }
    if (turn.controller == nullptr || elapsed >= turn.timing.end()) return;
    const Controller& owner = *turn.controller;
    if (owner.action != Action::pick) {
      Overlay{}.towards(turn.at(elapsed), launched_.weight).lay(owner.action, channels + owner.channel);
    } else if (launched_.weight > 0.1F) {
      // A choice cannot show in part, so it ignores the strength until its clip has all but faded away.
      show(owner, turn.timing.level_at(elapsed, owner.easing), channels);
    }
  }

  [[nodiscard]] Overlay goal_of(const Controller& controller, Time since_on) const {
    const std::vector<Block>& rest = character_.body.data().rest;
    if (controller.anchored) {
      std::copy(rest.begin(), rest.end(), scratch_);
      play_idle(character_, idle_time_ - since_on, scratch_);
      apply_clip(*launched_.voice.binding, launched_.played - since_on, launched_.voice.locks, scratch_);
    }
    return Overlay::of(controller, floats(scratch_), floats(rest.data()));
  }

  const Character::Data& character_;
  const BakedExpression& emote_;
  const Launched& launched_;
  Time idle_time_;
  Block* scratch_;
};

}  // namespace

Freedom freedom_of(const PlayerState& state) {
  Freedom freedom;
  for (std::size_t first = 0, end = 0; first < state.voice_count; first = end) {
    end = layer_end(state, first);
    float gaze = 1;
    for (std::size_t i = first; i < end; ++i) {
      freedom.has_launches = freedom.has_launches || state.voices[i].binding->directs;
      if (keys(state.voices[i], part::gaze)) gaze -= share_of(state, i);
    }
    freedom.gaze *= gaze;
  }
  return freedom;
}

bool keys_lids(const PlayerState& state) {
  constexpr Time blink_length = 400_ms;
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    const Voice& voice = state.voices[i];
    if (!keys(voice, part::lids) || share_of(state, i) < 0.5F) continue;
    const Moment moment(clip_of(voice), played_at(voice, state.now));
    for (const Scene& scene : moment.scenes()) {
      if (scene.remaining <= Time{}) continue;
      const Time cursor = clip_of(voice).sections[scene.section].repeats.written_at(scene.elapsed);
      for (const BoundCurve& curve : voice.binding->sections[scene.section]) {
        const bool is_near = cursor > curve.times.first() - blink_length && cursor <= curve.times.last();
        if ((curve.part & part::lids) != 0 && is_near) return true;
      }
    }
  }
  return false;
}

void play_idle(const Character::Data& character, Time time, Block* channels) {
  if (!character.idle) return;
  const Binding::Data& idle = *character.idle->data();
  apply_clip(idle, idle.duration > Time{} ? std::max(time, Time{}) % idle.duration : Time{}, 0, channels);
}

float follow_looks(const Character::Data& character, const PlayerState& state, Aim& aim) {
  constexpr Easing smooth{Easing::Shape::sine, Easing::End::in_out};
  float hold = 0;
  const auto follow = [&](const Look& look, const Launched& launched) {
    const Vec2 sight = limited({channel_value(look.yaw_deg), channel_value(look.pitch_deg)},
                               character.reach.eyes + character.reach.head);
    const Time head_time = character.sheet.gaze.head_time;
    const Timing head = Timing{.on = head_time, .off = head_time}.fitted(launched.length);
    // The eyes set off with the head each way, and so arrive first.
    const Time jump = std::min(saccade_time(sight), head.on);
    const Timing eyes{.on = jump, .hold = std::min(head.on + head.hold - jump, Time::endless()), .off = jump};
    const float looking = eyes.level_at(launched.elapsed, smooth) * launched.weight;
    hold = mix(hold, 1.0F, looking);
    aim.sight = mix(aim.sight, sight, looking);
    aim.head =
        mix(aim.head, head_for(sight, character), head.level_at(launched.elapsed, smooth) * launched.weight);
  };
  for_each_launch<Look>(state, part::face | part::gaze, Clock::of_frames, follow);
  return hold;
}

void show_emotes(const Character::Data& character, const PlayerState& state, Time idle_time, float* channels,
                 Block* scratch) {
  for_each_launch<Emote>(state, part::face, Clock::of_frames, [&](const Emote&, const Launched& launched) {
    const BakedExpression* emote = launched.emote(character);
    if (emote != nullptr && launched.weight != 0)
      EmoteShower(character, *emote, launched, idle_time, scratch).show_all(channels);
  });
}

}  // namespace troupe
