#include "robot/profile.hpp"

#include <algorithm>

#include "robot/firmware_clock.hpp"
#include "robot/firmware_profile.hpp"
#include "robot/sound_parameters.hpp"
#include "score/visit.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::robot {
namespace {

/// Makes the timeline last for a span, by a muted track, which counts towards the length and does nothing
/// else.
void reserve(Timeline& timeline, std::vector<Move> spans) {
  for (Move& span : spans) span.duration = std::min(span.duration, limits::timeline_length - span.time);
  timeline.tracks.push_back({.content = Moves{.items = std::move(spans)}, .mute = true});
}

/// From each flipbook's first frame to its last, where the user has the frames.
std::vector<Move> flipbook_spans(const Timeline& timeline, const SequenceLengths& sequence_lengths) {
  std::vector<Move> spans;
  for (const Track* track : playing_tracks(timeline)) {
    for_each_item(
        *track,
        Overloaded{[&](const Flipbook& flipbook) {
                     const auto frames = sequence_lengths ? sequence_lengths(flipbook.sequence) : 1;
                     spans.push_back({flipbook.time, tick * static_cast<std::int64_t>(frames.value_or(1))});
                   },
                   [](const auto&) {}});
  }
  return spans;
}

/// Probabilities become weights, and a parameter with a time becomes a cue of its own, that much later.
void follow_schema(Sounds& sounds) {
  std::vector<SoundCue> delayed;
  for (SoundCue& cue : sounds.items) {
    for (auto& group : cue.groups) {
      double total = 0;
      for (const SoundChoice& choice : group) total += std::max(choice.probability, 0.0);
      for (SoundChoice& choice : group)
        choice.probability = total > 0 ? std::max(choice.probability, 0.0) / total : 0;
    }
    for (const SoundParameter& change : cue.parameters) {
      if (change.time == Time{}) continue;
      delayed.push_back({.time = cue.time + change.time, .parameters = {{change.parameter, change.value}}});
    }
    std::erase_if(cue.parameters, [](const SoundParameter& change) { return change.time != Time{}; });
  }
  sounds.items.insert(sounds.items.end(), delayed.begin(), delayed.end());
  sort_by_time(sounds.items);
}

/// Whether the robot could play it as it stands, so that the robot's rule decides exactly where it ends.
bool runs_straight_through(const Timeline& timeline) {
  return timeline.repeats.empty() && !timeline.end &&
         std::all_of(timeline.tracks.begin(), timeline.tracks.end(),
                     [](const Track& track) { return launches_of(track).empty(); });
}

void apply_firmware(Timeline& timeline, Time length, const std::vector<Move>& flipbooks) {
  Time end = tick;
  for (Track& track : timeline.tracks) {
    if (!track.mute) end = std::max(end, follow_firmware(track));
  }
  for (const Move& span : flipbooks) end = std::max(end, next_tick(span.time + span.duration + 1_us));
  end = std::min(end, limits::timeline_length);

  if (runs_straight_through(timeline)) {
    timeline.end = std::min(std::max(end, next_tick(length)), limits::timeline_length);
    for (Track& track : timeline.tracks) darken_lights_at(track, *timeline.end);
  } else {
    reserve(timeline, {{.time = end}});
  }
}

/// Spells solo as mute, so that the tracks added here need not be solo too.
void settle_solo(Timeline& timeline) {
  const auto playing = playing_tracks(timeline);
  for (Track& track : timeline.tracks) {
    track.mute = !std::binary_search(playing.begin(), playing.end(), &track);
    track.solo = false;
  }
}

}  // namespace

void apply_profile(Timeline& timeline, Time length, Profile profile,
                   const SequenceLengths& sequence_lengths) {
  settle_solo(timeline);
  const std::vector<Move> flipbooks = flipbook_spans(timeline, sequence_lengths);
  if (profile == Profile::firmware) {
    apply_firmware(timeline, length, flipbooks);
  } else {
    for (Track& track : timeline.tracks) {
      if (auto* sounds = std::get_if<Sounds>(&track.content)) follow_schema(*sounds);
    }
  }
  reserve(timeline, flipbooks);
  for (Track& curve : sound_parameter_curves(timeline)) timeline.tracks.push_back(std::move(curve));
}

}  // namespace troupe::robot
