#include "player/cue_events.hpp"

#include <array>

#include "score/visit.hpp"

namespace troupe {
namespace {

using Kind = Event::Kind;

/// Probabilities are laid end to end from 0. A draw past the last is silence.
const SoundChoice* draw(const std::vector<SoundChoice>& group, Random random) {
  double remaining = random.unit();
  for (const SoundChoice& choice : group) {
    remaining -= std::max(choice.probability, 0.0);
    if (remaining < 0) return &choice;
  }
  return nullptr;
}

void send_settings(Kind kind, const std::vector<SoundSetting>& settings, const EventSink& sink) {
  for (const SoundSetting& setting : settings) {
    sink.send({.kind = kind,
               .name = setting.group.name,
               .id = setting.group.id,
               .setting = setting.state.name,
               .setting_id = setting.state.id});
  }
}

void send_sounds(const SoundCue& cue, Random random, const EventSink& sink) {
  if ((sink.locks & part::audio) != 0) return;
  send_settings(Kind::audio_state, cue.states, sink);
  send_settings(Kind::audio_switch, cue.switches, sink);
  for (const SoundParameter& change : cue.parameters) {
    sink.send({.kind = Kind::audio_parameter,
               .name = change.parameter.name,
               .value = channel_value(change.value),
               .duration = change.time,
               .id = change.parameter.id});
  }
  for (std::size_t group = 0; group < cue.groups.size(); ++group) {
    if (const SoundChoice* choice = draw(cue.groups[group], random.at(group))) {
      sink.send({.kind = Kind::sound,
                 .name = choice->sound.name,
                 .value = static_cast<float>(std::clamp(choice->volume, 0.0, 1.0)),
                 .id = choice->sound.id});
    }
  }
}

void send_media(const Media& media, Time offset, const EventSink& sink) {
  if ((sink.locks & part::audio) != 0) return;
  sink.send({.kind = Kind::media,
             .name = media.path,
             .value = channel_value(std::max(media.volume, 0.0)),
             .duration = media.duration,
             .offset = offset});
}

/// How long ago the cursor first reached `media`.
Time offset_into(const Media& media, const Clip::Data& clip, const Scene& scene) {
  return scene.elapsed - clip.sections[scene.section].repeats.first_played(media.time);
}

}  // namespace

std::string_view name_of(Event::Kind kind) {
  constexpr std::array<std::string_view, 12> names = {
      "event",           "wait",  "launch", "marker",     "sound",  "audio_state", "audio_switch",
      "audio_parameter", "media", "end",    "expression", "trigger"};
  return names[static_cast<std::size_t>(kind)];
}

void EventSink::send(Event event) const {
  event.time = time;
  event.layer = layer;
  event.character = character;
  events.push_back(event);
}

const Signal* send_cue(const Clip::Data& clip, const Cue& cue, const Scene& scene, Random random,
                       const EventSink& sink) {
  const Signal* awaited = nullptr;
  std::visit(Overloaded{[&](const PackedLaunch& launch) {
                          sink.send({.kind = Kind::launch,
                                     .name = clip.name_of(launch),
                                     .value = launch.magnitude * scene.weight,
                                     .duration = launch.length});
                        },
                        [&](const Signal& signal) {
                          if ((sink.locks & part::events) != 0) return;
                          sink.send({.kind = signal.waits ? Kind::wait : Kind::event, .name = signal.name});
                          if (signal.waits) awaited = &signal;
                        },
                        [&](const Marker& marker) { sink.send({.kind = Kind::marker, .name = marker.name}); },
                        [&](const SoundCue& sounds) { send_sounds(sounds, random, sink); },
                        [&](const Media& media) {
                          if (offset_into(media, clip, scene) == Time{}) send_media(media, {}, sink);
                        },
                        [](const auto& /*for_the_motors*/) {}},
             cue);
  return awaited;
}

void send_media_under_way(const Clip::Data& clip, Time played, const EventSink& sink) {
  const Moment moment(clip, played);
  for (const Scene& scene : moment.scenes()) {
    if (scene.remaining < Time{}) continue;
    for (const Media& media : clip.sections[scene.section].media) {
      const Time offset = offset_into(media, clip, scene);
      const bool is_over = media.duration > Time{} && offset >= media.duration;
      if (offset > Time{} && !is_over) send_media(media, offset, sink);
    }
  }
}

}  // namespace troupe
