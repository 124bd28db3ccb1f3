#include "character/acting.hpp"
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
    PlayerState& state = state_of(performer);
    Acting* acting = performer.acting_.get();
    now = reachable(state, now);
    if (acting != nullptr && (acting->next_change() <= now || acting->character().emotes_signal))
      run_changes(*acting, now);
    catch_up(state, now, frame.events(), character);
    mix_clips();
    if (acting != nullptr) acting->apply(state, frame.channels(character), frame.scratch());
    if (state.body.data().has_touch)
      haptics::write_levels(state, performer.haptic_gain_, performer.interpolant_,
                            floats(frame.channels(character)));
    confine(state.body, frame.channels(character));
  }

  /// A crowd's performers lie too far apart for the processor to guess the next. Each pointer must have
  /// arrived before what it points to can be fetched, so this looks ahead in three stages.
  static void prefetch_after(std::span<const Performer> crowd, std::size_t index) {
    const auto ahead = [&](std::size_t by) -> const Performer& {
      return crowd[std::min(index + by, crowd.size() - 1)];
    };
    prefetch(&state_of(ahead(3)), offsetof(PlayerState, voices) + sizeof(Voice));
    prefetch(&ahead(3).acting_);
    if (ahead(2).acting_) ahead(2).acting_->prefetch_self();
    if (ahead(1).acting_) ahead(1).acting_->prefetch_queues();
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
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    Tick::prefetch_after(crowd, i);
    if (&crowd[i].body().data() != &crowd[0].body().data()) return odd_body(i);
    Tick{crowd[i], writer, i}.run(now);
  }
  return {};
}

}  // namespace troupe
