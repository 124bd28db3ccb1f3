#include "character/acting.hpp"
#include "character/showing.hpp"
#include "haptics/frame_levels.hpp"
#include "perform/robot_rig.hpp"
#include "player/mixer.hpp"
#include "player/schedule.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe {

/// Moves one performer to a time, and fills its part of a frame.
struct Tick {
  Performer& performer;
  const FrameWriter& frame;
  std::size_t character = 0;
  std::span<const float> pose;

  void run(Time now) const {
    play_clips(now);
    aim_gaze();
    show_gaze();
    show_expressions();
    finish();
  }

  void play_clips(Time now) const {
    PlayerState& state = state_of(performer);
    Acting* acting = performer.acting_.get();
    now = reachable(state, now);
    if (acting != nullptr && (acting->next_change() <= now || acting->character().emotes_signal))
      run_changes(*acting, now);
    catch_up(state, now, frame.events(), character);
    mix_clips();
  }

  void aim_gaze() const {
    if (performer.acting_)
      performer.acting_->aim_gaze(state_of(performer), floats(frame.channels(character)));
  }

  void show_gaze() const {
    if (performer.acting_)
      show_by_angles(performer.acting_->character().gaze, floats(frame.channels(character)));
  }

  void show_expressions() const {
    if (performer.acting_)
      performer.acting_->apply(state_of(performer), frame.channels(character), frame.scratch());
  }

  void finish() const {
    const PlayerState& state = state_of(performer);
    if (state.body.data().has_touch)
      haptics::write_levels(state, performer.haptic_gain_, performer.interpolant_,
                            floats(frame.channels(character)));
    confine(state.body, frame.channels(character));
  }

  // A crowd's performers lie too far apart for the processor to guess the next. Each pointer must have
  // arrived before what it points to can be fetched, so that takes three steps.
  void prefetch_player() const {
    prefetch(&state_of(performer), offsetof(PlayerState, voices) + sizeof(Voice));
    prefetch(&performer.acting_);
  }
  void prefetch_acting() const {
    if (performer.acting_) performer.acting_->prefetch_self();
  }
  void prefetch_queues() const {
    if (performer.acting_) performer.acting_->prefetch_queues();
  }

 private:
  /// Takes the expressions and the clips through their changes together, so that each sees the other as it
  /// then was.
  void run_changes(Acting& acting, Time now) const {
    // A clock that leaps, as from zero to the time of day, would otherwise cost a blink for each few seconds.
    constexpr Time longest_replay = 3'600'000_ms;
    PlayerState& state = state_of(performer);
    if (now - state.now > longest_replay) acting.skip_to(now - longest_replay);

    const Character::Data& data = acting.character();
    std::vector<Event>& events = frame.events();
    // A command may have changed what is launched, so that is looked at first.
    for (Time launches_change = data.emotes_signal ? state.now : Time::endless();;) {
      const Time next = std::min(acting.next_change(), launches_change);
      if (next > now || next == Time::endless()) return;
      catch_up(state, next, events, character);
      const EventSink sink{events, state.now, layer_count, character};
      if (data.emotes_signal) {
        launches_change = std::min(acting.follow_launches(state, sink),
                                   freedom_of(state).has_launches ? state.next_change : Time::endless());
      }
      if (acting.next_change() > state.now) continue;
      if (data.has_anchors) mix_clips();
      acting.step(state, sink, floats(frame.channels(character)));
    }
  }

  void mix_clips() const {
    const PlayerState& state = state_of(performer);
    RobotRig* robot = performer.robot_.get();
    Block* channels = frame.channels(character);
    if (robot != nullptr) {
      robot->lay_base(state, channels);
    } else {
      std::copy(state.body.data().rest.begin(), state.body.data().rest.end(), channels);
    }
    if (const Acting* acting = performer.acting_.get())
      play_idle(acting->character(), acting->idle_time(state.now), channels);
    std::copy(pose.begin(), pose.end(), floats(channels));
    if (robot != nullptr) return robot->mix(state, channels, frame.scratch());
    mix_voices(state, 0, state.voice_count, channels, frame.scratch());
  }
};

void Performer::advance(Time now, Frame& frame, std::span<const float> pose) {
  Tick{*this, FrameWriter(frame, body(), 1), 0, pose.first(std::min(pose.size(), body().channels().size()))}
      .run(now);
}

Result<void> advance(std::span<Performer> crowd, Time now, Frame& frame) {
  if (crowd.empty()) return advance(std::span<Player>(), now, frame);
  const FrameWriter writer(frame, crowd[0].body(), crowd.size());
  // Each stage of a tick waits for the one before. Taking a group through each in turn lets the processor
  // overlap its members, while the next group comes from memory.
  constexpr std::size_t group_size = 8;
  const auto tick = [&](std::size_t i) { return Tick{crowd[i], writer, i}; };
  const auto later = [&](std::size_t i) { return tick(std::min(i + group_size, crowd.size() - 1)); };
  for (std::size_t first = 0, end = 0; first < crowd.size(); first = end) {
    const std::size_t most = std::min(first + group_size, crowd.size());
    for (; end < most && &crowd[end].body().data() == &crowd[0].body().data(); ++end) {
      later(end).prefetch_player();
      tick(end).play_clips(now);
    }
    for (std::size_t i = first; i < end; ++i) tick(i).aim_gaze();
    for (std::size_t i = first; i < end; ++i) {
      later(i).prefetch_acting();
      tick(i).show_gaze();
    }
    for (std::size_t i = first; i < end; ++i) {
      later(i).prefetch_queues();
      tick(i).show_expressions();
    }
    for (std::size_t i = first; i < end; ++i) tick(i).finish();
    if (end < most) return odd_body(end);
  }
  return {};
}

}  // namespace troupe
