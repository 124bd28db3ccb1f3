#include "robot/profile.hpp"

#include <algorithm>

#include "robot/firmware_clock.hpp"
#include "robot/firmware_ending.hpp"
#include "robot/firmware_profile.hpp"
#include "robot/frame_counts.hpp"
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

/// Probabilities become weights, and a parameter with a time becomes a cue of its own, that much later. One
/// whose delay crosses an edge is left for `delay_parameters`, and its span is added to `tails`.
void follow_schema(Sounds& sounds, const Edges& edges, std::vector<Move>& tails) {
  std::vector<SoundCue> delayed;
  for (SoundCue& cue : sounds.items) {
    for (auto& group : cue.groups) {
      double total = 0;
      for (const SoundChoice& choice : group) total += std::max(choice.probability, 0.0);
      for (SoundChoice& choice : group)
        choice.probability = total > 0 ? std::max(choice.probability, 0.0) / total : 0;
    }
    std::vector<SoundParameter> kept;
    for (SoundParameter& change : cue.parameters) {
      const Time due = cue.time + change.time;
      if (due != cue.time && !edges.separate(cue.time, due)) {
        delayed.push_back({.time = due, .parameters = {{change.parameter, change.value}}});
        continue;
      }
      if (due != cue.time) tails.push_back({cue.time, change.time});
      kept.push_back(std::move(change));
    }
    cue.parameters = std::move(kept);
  }
  sounds.items.insert(sounds.items.end(), delayed.begin(), delayed.end());
  sort_by_time(sounds.items);
}

/// Whether the robot could play it as it stands, so that the robot's rule decides exactly where it ends.
bool runs_straight_through(const Timeline& timeline) {
  return timeline.repeats.empty() && !timeline.end &&
         std::all_of(timeline.tracks.begin(), timeline.tracks.end(),
                     [](const Track& track) { return track.mute || launches_of(track).empty(); });
}

void follow_robot(Timeline& timeline, Time length, const std::vector<Move>& flipbooks) {
  Time end = std::max(tick, next_tick(length));
  for (Track& track : timeline.tracks) {
    if (!track.mute) end = std::max(end, follow_firmware(track));
  }
  for (const Move& span : flipbooks) end = std::max(end, next_tick(span.time + span.duration + 1_us));
  timeline.end = std::min(end, limits::timeline_length);
}

/// The tick for which the robot stays on the last key of each track that has no durations.
std::vector<Move> closing_ticks(const Timeline& timeline) {
  std::vector<Move> spans = {{Time{}, tick}};
  for (const Track* track : playing_tracks(timeline)) {
    std::visit(Overloaded{[](const Media&) {},
                          [&](const auto& content) {
                            if constexpr (!requires { content.items.back().duration; }) {
                              if (!content.items.empty()) spans.push_back({content.items.back().time, tick});
                            }
                          }},
               track->content);
  }
  return spans;
}

/// A launched timeline starts at any time, so it has no ticks of its own to move to.
void follow_export(Timeline& timeline, bool is_launched) {
  const Edges edges(timeline);
  for (Track& track : timeline.tracks) {
    if (!track.mute) follow_fitted(track, edges, !is_launched);
  }
  if (!is_launched) reserve(timeline, closing_ticks(timeline));
}

/// Spells solo as mute, so that the tracks added here need not be solo too.
void settle_solo(Timeline& timeline) {
  const auto playing = playing_tracks(timeline);
  for (Track& track : timeline.tracks) {
    track.mute = !std::binary_search(playing.begin(), playing.end(), &track);
    track.solo = false;
  }
}

void rewrite(Timeline& timeline, bool is_launched, Time length, Profile profile,
             const SequenceLengths& sequence_lengths) {
  settle_solo(timeline);
  std::vector<Move> tails = flipbook_spans(timeline, sequence_lengths);
  if (profile == Profile::full) {
    const Edges edges(timeline);
    for (Track& track : timeline.tracks) {
      if (auto* sounds = std::get_if<Sounds>(&track.content)) follow_schema(*sounds, edges, tails);
    }
  } else if (!is_launched && runs_straight_through(timeline)) {
    follow_robot(timeline, length, tails);
  } else {
    follow_export(timeline, is_launched);
  }
  reserve(timeline, std::move(tails));
  for (Track& curve : sound_parameter_curves(timeline, profile)) timeline.tracks.push_back(std::move(curve));
}

}  // namespace

void apply_profile(Score& score, std::span<const Time> lengths, Profile profile,
                   const SequenceLengths& sequence_lengths) {
  for (std::size_t i = 0; i < score.timelines.size(); ++i) {
    rewrite(score.timelines[i], i > 0, lengths[i], profile, sequence_lengths);
  }
  if (profile == Profile::firmware) end_as_firmware(score);
}

void finish_profile(Clip::Data& clip, const SequenceLengths& sequence_lengths) {
  if (clip.profile == Profile::full) delay_parameters(clip);
  note_frame_counts(clip, sequence_lengths);
}

}  // namespace troupe::robot
