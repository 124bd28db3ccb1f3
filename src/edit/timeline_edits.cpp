#include "edit/timeline_edits.hpp"

#include <cmath>
#include <limits>

#include "base/maths.hpp"
#include "score/repeat_map.hpp"

namespace troupe::edit {
namespace {

/// NaN before the channel's first value. The keys are in order.
double value_at(const std::vector<Key>& keys, std::size_t column, Time time) {
  double value = std::numeric_limits<double>::quiet_NaN();
  for (std::size_t i = 0; i < keys.size() && keys[i].time <= time; ++i) {
    if (!std::isnan(keys[i].values[column])) value = keys[i].values[column];
    const Time sets_off = keys[i].time + keys[i].hold;
    if (i + 1 == keys.size() || keys[i + 1].time <= time || time <= sets_off ||
        std::isnan(keys[i + 1].values[column]))
      continue;
    return maths::lerp(value, keys[i + 1].values[column],
                       ease(keys[i].easing, fraction(time - sets_off, keys[i + 1].time - sets_off)));
  }
  return value;
}

/// `moved` gives the new place of each time.
template <class Moved>
void retime(Timeline& timeline, const Moved& moved) {
  for (Track& track : timeline.tracks) {
    for (std::size_t i = 0, count = item_count(track); i < count; ++i)
      visit_item(track, i, [&](auto& item) { item.time = moved(item.time); });
  }
  for (Marker& marker : timeline.markers) marker.time = moved(marker.time);
  // An end is the first time that lies outside, so a gap that opens there is outside too.
  const auto moved_end = [&](Time end) { return std::min(moved(end - 1_us) + 1_us, moved(end)); };
  for (Repeat& repeat : timeline.repeats) {
    repeat.start = moved(repeat.start);
    repeat.end = moved_end(repeat.end);
  }
  std::erase_if(timeline.repeats, [](const Repeat& repeat) { return repeat.end <= repeat.start; });
  if (timeline.end) timeline.end = moved_end(*timeline.end);
}

/// Calls `visit(track, launches)`, and removes the track if that returns true.
template <class Visit>
void for_each_launch_track(Score& score, const Visit& visit) {
  for (Timeline& timeline : score.timelines) {
    std::vector<Track> kept;
    for (Track& track : timeline.tracks) {
      auto* launches = std::get_if<Launches>(&track.content);
      if (launches == nullptr || !visit(track, launches->items)) kept.push_back(std::move(track));
    }
    timeline.tracks = std::move(kept);
  }
}

}  // namespace

ItemRef add_launch(Draft& draft, std::size_t timeline, const std::string& name, Time time) {
  const std::vector<Track>& tracks = draft.score().timelines[timeline].tracks;
  const auto is_its_own = [&](const Track& track) {
    const std::span<const Launch> launches = launches_of(track);
    if (launches.empty()) return std::holds_alternative<Launches>(track.content) && track.name == name;
    return std::all_of(launches.begin(), launches.end(),
                       [&](const Launch& each) { return each.effect == name; });
  };
  const auto index =
      static_cast<std::size_t>(std::find_if(tracks.begin(), tracks.end(), is_its_own) - tracks.begin());
  if (index == tracks.size()) draft.timeline(timeline).tracks.push_back({name, Launches()});
  std::vector<Launch>& launches = std::get<Launches>(draft.track(timeline, index).content).items;
  launches.push_back({time, name});
  return {index, launches.size() - 1};
}

Key key_on(const Curve& curve, Time time, double before_first) {
  std::vector<Key> keys = curve.items;
  sort_by_time(keys);
  Key key{time};
  key.values.reserve(curve.channels.size());
  for (std::size_t column = 0; column < curve.channels.size(); ++column) {
    const double value = value_at(keys, column, time);
    key.values.push_back(std::isnan(value) ? before_first : value);
  }
  return key;
}

Result<void> set_repeat(Draft& draft, std::size_t timeline, std::size_t index, const Repeat& repeat) {
  std::vector<Repeat>& repeats = draft.time_bar(timeline).repeats;
  (index < repeats.size() ? repeats[index] : repeats.emplace_back()) = repeat;
  return RepeatMap::build(draft.score().timelines[timeline]).map([](const RepeatMap&) {});
}

void open_gap(Draft& draft, std::size_t timeline, Span gap) {
  const Time length = std::clamp(gap.end - gap.start, Time{}, limits::timeline_length);
  retime(draft.timeline(timeline), [&](Time time) { return time < gap.start ? time : time + length; });
}

void rename(Draft& draft, std::string_view name, const std::string& new_name) {
  const std::string old_name(name);  // It may be the score's own.
  const auto follow = [&](std::string& each) {
    const bool is_it = each == old_name;
    if (is_it) each = new_name;
    return is_it;
  };
  Score& score = draft.whole();
  for (Effect& effect : score.effects) {
    if (effect.name == old_name) rename(effect, new_name);
  }
  for (Timeline& timeline : score.timelines) follow(timeline.name);
  for_each_launch_track(score, [&](Track& track, std::vector<Launch>& launches) {
    if (launches.empty()) follow(track.name);
    for (Launch& launch : launches) {
      if (follow(launch.effect)) follow(track.name);
    }
    return false;
  });
}

void rename(Effect& effect, const std::string& new_name) {
  // An emote with no name of its own goes by its effect's.
  auto* emote = std::get_if<Emote>(&effect.shape);
  if (emote != nullptr && emote->emote.empty()) emote->emote = effect.name;
  effect.name = new_name;
}

void remove_named(Draft& draft, std::string_view name) {
  const std::string gone(name);  // It may be the score's own.
  Score& score = draft.whole();
  std::erase_if(score.effects, [&](const Effect& effect) { return effect.name == gone; });
  std::erase_if(score.timelines, [&](const Timeline& timeline) { return timeline.name == gone; });
  for_each_launch_track(score, [&](const Track& track, std::vector<Launch>& launches) {
    if (launches.empty()) return track.name == gone;
    return std::erase_if(launches, [&](const Launch& launch) { return launch.effect == gone; }) > 0 &&
           launches.empty();
  });
}

}  // namespace troupe::edit
