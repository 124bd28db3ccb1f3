#include "perform/motor_replay.hpp"

#include <algorithm>
#include <utility>

#include "player/moment.hpp"

namespace troupe {

MotorReplay::MotorReplay(const PlayerState& state, std::size_t voice, const robot::Motors& at_start)
    : clip_(state.voices[voice].binding->clip),
      serial_(state.records[voice].serial),
      loops_(state.records[voice].loops),
      locks_(state.voices[voice].locks),
      at_start_(at_start),
      motors_(at_start) {
  rewind();
}

std::optional<std::size_t> MotorReplay::voice_in(const PlayerState& state) const {
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    if (state.records[i].serial == serial_) return i;
  }
  return std::nullopt;
}

void MotorReplay::follow(const PlayerState& state) {
  if (const auto voice = voice_in(state)) {
    locks_ = state.voices[*voice].locks;
    const Time position = position_at(state.voices[*voice], state.now);
    if (position < position_) rewind();
    run_to(position, state);
  } else {
    run_to(Time::endless(), state);
  }
}

void MotorReplay::rewind() {
  motors_ = at_start_;
  position_ = {};
  loop_ = 0;
  treads_stop_ = Time::endless();
  next_cue_ = next_cue(clip_.data(), &Section::motor_cues, {});
  finished_ = next_cue_ == Time::endless();
}

void MotorReplay::run_to(Time position, const PlayerState& state) {
  const Clip::Data& clip = clip_.data();
  position_ = position;
  while (!finished_) {
    const bool at_end = next_cue_ == Time::endless();
    const Time due = clip.loop_period() * loop_ + (at_end ? clip.duration() : next_cue_);
    if (treads_stop_ != Time::endless() && treads_stop_ <= std::min(due, position)) {
      motors_.halt(std::exchange(treads_stop_, Time::endless()), part::treads);
    }
    if (due > position) return;
    if (at_end) {
      motors_.halt(due, part::treads);  // The head and the lift finish their moves.
      finished_ = ++loop_ == loops_;
      next_cue_ = next_cue(clip, &Section::motor_cues, {});
      continue;
    }
    const Moment moment(clip, next_cue_, random_of(state, serial_, loop_).at(1));
    moment.for_each_cue(&Section::motor_cues, [&](const Cue& cue, const Scene& scene, Random random) {
      motors_.command(due, cue, clip.profile, locks_, random);
      if (std::holds_alternative<Drive>(cue) || std::holds_alternative<Turn>(cue)) {
        treads_stop_ = std::min(due + scene.remaining, Time::endless());
      }
      return true;
    });
    next_cue_ = next_cue(clip, &Section::motor_cues, next_cue_ + 1_us);
  }
}

}  // namespace troupe
