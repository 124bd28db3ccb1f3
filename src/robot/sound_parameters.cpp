#include "robot/sound_parameters.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

#include "base/maths.hpp"
#include "score/visit.hpp"

namespace troupe::robot {
namespace {

struct Change {
  Time time;
  Time ramp;
  const SoundParameter* parameter;
};

/// The nearest easings to the sound engine's nine curves, whose exact shapes are not published.
Easing ramp_shape(int curve) {
  using Shape = Easing::Shape;
  using End = Easing::End;
  constexpr std::array<Easing, 9> shapes = {{{Shape::linear},
                                             {Shape::sine, End::in_out},
                                             {Shape::bezier, End::in, {0, 0.5, 1, 0.5}},
                                             {Shape::sine, End::out},
                                             {Shape::sine, End::in},
                                             {Shape::quad, End::in},
                                             {Shape::cubic, End::in},
                                             {Shape::quad, End::out},
                                             {Shape::cubic, End::out}}};
  return curve >= 0 && curve < static_cast<int>(shapes.size()) ? shapes[curve] : shapes[0];
}

std::vector<Key> keys_of(const std::vector<Change>& changes) {
  // A ramp is drawn as straight pieces, so that the next change can cut it short anywhere.
  constexpr int pieces = 16;
  std::vector<Key> keys;
  double value = 0;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const SoundParameter& change = *changes[i].parameter;
    const Time ramp = changes[i].ramp;
    const Time start = changes[i].time;
    const Time run = std::min(ramp, i + 1 < changes.size() ? changes[i + 1].time - start : ramp);
    const double from = value;
    for (int piece = ramp > Time{} ? 0 : pieces; piece <= pieces; ++piece) {
      const Time elapsed = run * piece / pieces;
      const double part = ramp > Time{} ? ease(ramp_shape(change.curve), fraction(elapsed, ramp)) : 1;
      value = maths::lerp<double>(from, channel_value(change.value), part);
      keys.push_back(
          {start + elapsed, {value}, {piece < pieces ? Easing::Shape::linear : Easing::Shape::step}});
    }
  }
  return keys;
}

Section timeline_that_sets(const SoundParameter& change) {
  const SoundCue cue{.time = change.time, .parameters = {{change.parameter, change.value}}};
  return {.length = change.time, .host_cues = {.times = {change.time}, .items = {cue}, .draw_keys = {0}}};
}

/// The timelines go into `added`, whose first is to be the clip's section `first_added`.
void launch_delays(Section& section, std::size_t first_added, std::vector<Section>& added) {
  std::map<int, LaunchLane> by_length;
  auto order = static_cast<std::uint32_t>(section.host_cues.items.size());  // Past every real launch's.
  for (Cue& item : section.host_cues.items) {
    auto* cue = std::get_if<SoundCue>(&item);
    if (cue == nullptr) continue;
    for (const SoundParameter& change : cue->parameters) {
      if (change.time == Time{}) continue;
      LaunchLane& lane = by_length[std::ilogb(static_cast<double>(change.time.us))];
      lane.longest = std::max(lane.longest, change.time);
      lane.times.push_back(cue->time);
      lane.items.push_back({.target = static_cast<std::uint32_t>(first_added + added.size()),
                            .order = order++,
                            .is_timeline = true,
                            .length = change.time});
      added.push_back(timeline_that_sets(change));
    }
    std::erase_if(cue->parameters, [](const SoundParameter& change) { return change.time != Time{}; });
  }
  for (auto& entry : by_length) section.timeline_launches.push_back(std::move(entry.second));
}

}  // namespace

void delay_parameters(Clip::Data& clip) {
  std::vector<Section> added;
  for (Section& section : clip.sections) launch_delays(section, clip.sections.size(), added);
  for (Section& section : added) clip.sections.push_back(std::move(section));
}

std::vector<Track> sound_parameter_curves(const Timeline& timeline, Profile profile) {
  const RepeatMap repeats = RepeatMap::build(timeline).value_or(RepeatMap());
  std::map<std::uint32_t, std::vector<Change>> by_id;
  for (const Track* track : playing_tracks(timeline)) {
    const auto* sounds = std::get_if<Sounds>(&track->content);
    if (sounds == nullptr) continue;
    for (const SoundCue& cue : sounds->items) {
      for (const SoundParameter& change : cue.parameters) {
        const Time delay = profile == Profile::full ? change.time : Time{};
        by_id[change.parameter.id].push_back(
            {repeats.written_at(repeats.last_played(cue.time) + delay), change.time - delay, &change});
      }
    }
  }
  std::vector<Track> tracks;
  for (auto& [id, changes] : by_id) {
    sort_by_time(changes);
    const std::string& name = changes[0].parameter->parameter.name;
    const std::string channel =
        std::string(sound_parameter_prefix) + (name.empty() ? std::to_string(id) : name);
    tracks.push_back({channel, Curve{{channel}, keys_of(changes)}});
  }
  return tracks;
}

}  // namespace troupe::robot
