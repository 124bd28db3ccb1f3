#include "player/schedule.hpp"

#include <algorithm>

#include "player/cue_events.hpp"
#include "player/moment.hpp"
#include "troupe/player/player.hpp"

namespace troupe {
namespace {

bool in_last_loop(const VoiceRecord& record) {
  return record.loop + 1 == record.loops;
}

/// Starts the loop that holds `position`.
void enter_loop(Voice& voice, VoiceRecord& record, Time position) {
  const Time period = clip_of(voice).loop_period();
  record.loop = record.loops == 1 ? 0 : position / period;
  if (record.loops != for_ever) record.loop = std::min(record.loop, record.loops - 1);
  voice.loop_start = period * record.loop;
  record.cues_sent = 0;
}

bool has_cue_to_come(const VoiceRecord& record) {
  return !record.leaving && record.next_cue != Time::endless();
}

/// When the voice next has a cue to send, a loop to begin or its end to reach.
Time next_step(const Voice& voice, const VoiceRecord& record) {
  if (record.jumped) return voice.anchor;
  if (record.waiting() || record.ended) return Time::endless();
  if (has_cue_to_come(record)) return time_of(voice, voice.loop_start + record.next_cue);
  const Clip::Data& clip = clip_of(voice);
  return time_of(voice, voice.loop_start + (in_last_loop(record) ? clip.duration() : clip.loop_period()));
}

void send_cues(PlayerState& state, std::size_t index, const EventSink& sink) {
  Voice& voice = state.voices[index];
  VoiceRecord& record = state.records[index];
  const Clip::Data& clip = clip_of(voice);
  std::uint32_t seen = 0;
  const Moment moment(clip, record.next_cue, random_of(state, record.serial, record.loop));
  moment.for_each_cue(&Section::host_cues, [&](const Cue& cue, const Scene& scene, Random random) {
    if (seen++ < record.cues_sent) return true;
    if (const Signal* signal = send_cue(clip, cue, scene, random, sink)) record.waits_for = &signal->name;
    return !record.waiting();
  });

  if (record.waiting()) {
    record.cues_sent = seen;
    voice.anchor = state.now;
    voice.anchor_position = voice.loop_start + record.next_cue;
    voice.speed = 0;
  } else {
    record.cues_sent = 0;
    record.next_cue = next_cue(clip, &Section::host_cues, record.next_cue + 1_us);
  }
}

/// Takes the step that `next_step` found due. `horizon` is the time that the player is heading for.
void take_step(PlayerState& state, std::size_t index, Time horizon, const EventSink& sink) {
  Voice& voice = state.voices[index];
  VoiceRecord& record = state.records[index];
  const Clip::Data& clip = clip_of(voice);
  if (record.jumped) {
    record.jumped = false;
    if (!record.leaving) send_media_under_way(clip, voice.anchor_position - voice.loop_start, sink);
  } else if (has_cue_to_come(record)) {
    send_cues(state, index, sink);
  } else if (in_last_loop(record)) {
    record.ended = true;
    if (!record.leaving) sink.send({.kind = Event::Kind::end, .name = clip.sections[0].name});
    if (!record.leaving && !record.hold) {
      record.leaving = true;
      record.weight = {};
      voice.weight = 0;
    }
  } else {
    record.next_cue = next_cue(clip, &Section::host_cues, {});
    // Loops in which nothing happens are passed in one step, however short they are.
    enter_loop(voice, record,
               has_cue_to_come(record) ? voice.loop_start + clip.loop_period() : position_at(voice, horizon));
  }
}

/// Removes the voices of the layer that begins at `first` which can no longer be seen.
void drop_faded(PlayerState& state, std::size_t first) {
  const std::size_t newest = layer_end(state, first) - 1;
  if (state.records[newest].leaving && state.now >= state.records[newest].weight.end) {
    remove_voices(state, first, newest + 1);
    return;
  }
  for (std::size_t voice = newest; voice > first; --voice) {
    if (state.now >= state.records[voice].entry.end) {
      remove_voices(state, first, voice);
      return;
    }
  }
}

}  // namespace

void run_changes(PlayerState& state, Time now, std::vector<Event>& events, std::size_t character) {
  while (state.next_change <= now) {
    state.now = std::max(state.now, state.next_change);
    for (std::size_t i = 0; i < state.voice_count; ++i) {
      const EventSink sink{events, state.now, state.voices[i].layer, character, state.voices[i].locks};
      while (next_step(state.voices[i], state.records[i]) <= state.now) take_step(state, i, now, sink);
    }
    reschedule(state);
  }
}

void jump(PlayerState& state, std::size_t voice, Time position) {
  Voice& clock = state.voices[voice];
  VoiceRecord& record = state.records[voice];
  clock.anchor = state.now;
  clock.anchor_position = std::clamp(position, Time{}, longest_play);
  enter_loop(clock, record, clock.anchor_position);
  record.next_cue = next_cue(clip_of(clock), &Section::host_cues, clock.anchor_position - clock.loop_start);
  record.waits_for = nullptr;
  record.ended = false;
  record.jumped = true;
  retime(state, voice);
}

void retime(PlayerState& state, std::size_t voice) {
  Voice& clock = state.voices[voice];
  const VoiceRecord& record = state.records[voice];
  clock.anchor_position = position_at(clock, state.now);
  clock.anchor = state.now;
  clock.speed = record.paused || record.waiting() ? 0 : record.rate;
}

void remove_voices(PlayerState& state, std::size_t first, std::size_t end) {
  // The records go to the back with their clips still owned, so that a tick frees nothing and events stay
  // valid.
  const auto rotate = [&](auto& items) {
    std::rotate(&items[first], items.data() + end, items.data() + state.voice_count);
  };
  rotate(state.voices);
  rotate(state.records);
  state.voice_count -= static_cast<std::uint32_t>(end - first);
}

void reschedule(PlayerState& state) {
  for (std::size_t i = state.voice_count; i-- > 0;) {
    if (i == 0 || state.voices[i - 1].layer != state.voices[i].layer) drop_faded(state, i);
  }

  state.next_change = Time::endless();
  state.steady = true;
  bool playing = false;
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    const Voice& voice = state.voices[i];
    const VoiceRecord& record = state.records[i];
    state.next_change = std::min(state.next_change, next_step(voice, record));
    for (const Time fade_end : {record.weight.end, record.entry.end}) {
      if (fade_end <= state.now) continue;
      state.next_change = std::min(state.next_change, fade_end);
      state.steady = false;
    }
    state.steady = state.steady && voice.binding->plain && !voice.additive;
    playing = playing || !(record.ended || record.leaving);
  }
  state.quiet_since = playing ? Time::endless() : std::min(state.quiet_since, state.now);
}

}  // namespace troupe
