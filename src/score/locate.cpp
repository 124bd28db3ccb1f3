#include "score/locate.hpp"

#include <cstdlib>

#include "score/place.hpp"
#include "score/visit.hpp"

namespace troupe {
namespace {

bool begins_with(std::string_view place, const std::string& part) {
  return place == part || place.starts_with(part + ", ");
}

/// The record whose spelling is the longest start of `place`, since a name may hold quotes and commas too.
template <class Record, class Spell>
std::optional<std::size_t> find_named(const std::vector<Record>& records, std::string_view place,
                                      const Spell& spell) {
  std::optional<std::size_t> found;
  std::size_t longest = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const std::string part = spell(records[i]);
    if (part.size() <= longest || !begins_with(place, part)) continue;
    found = i;
    longest = part.size();
  }
  return found;
}

/// The time that follows `start`, as `to_string` spells it.
std::optional<Time> time_after(std::string_view place, const std::string& start) {
  if (place.size() < start.size() + 2) return std::nullopt;
  const std::string_view rest = place.substr(start.size() + 2);
  const Result<Json> ms = parse_json(rest.substr(0, rest.find(" ms")));
  return ms && ms->number() != nullptr ? Time::from_ms(*ms->number()) : std::nullopt;
}

struct Nearest {
  std::int64_t distance_us = INT64_MAX;
  std::optional<std::size_t> track;
  std::optional<std::size_t> item;
};

void look_in(const Timeline& timeline, std::size_t track, Time time, Nearest& nearest) {
  std::size_t index = 0;
  for_each_item(timeline.tracks[track], [&](const auto& item) {
    const std::int64_t distance = std::abs((item.time - time).us);
    if (distance < nearest.distance_us) nearest = {distance, track, index};
    ++index;
  });
}

void locate_within(const Timeline& timeline, std::string_view place, Location& found) {
  const std::string& clip = timeline.name;
  found.marker = find_named(timeline.markers, place,
                            [&](const Marker& each) { return place_of_marker(clip, each.name); });
  found.repeat = find_named(timeline.repeats, place,
                            [&](const Repeat& each) { return place_of_repeat(clip, each.start, each.end); });
  found.track =
      find_named(timeline.tracks, place, [&](const Track& each) { return place_of(clip, each.name); });
  found.time =
      time_after(place, found.track ? place_of(clip, timeline.tracks[*found.track].name) : place_of(clip));
  if (found.marker) found.time = timeline.markers[*found.marker].time;
  if (found.repeat) found.time = timeline.repeats[*found.repeat].start;
  if (!found.track || !found.time) return;

  Nearest nearest{.track = found.track};
  for (std::size_t track = *found.track; track < timeline.tracks.size(); ++track) {
    if (timeline.tracks[track].name == timeline.tracks[*found.track].name)
      look_in(timeline, track, *found.time, nearest);
  }
  found.track = nearest.track;
  found.item = nearest.item;
}

}  // namespace

Location locate(const Score& score, std::string_view place) {
  if (const std::size_t comma = place.find(", ");
      place.starts_with("line ") && comma != std::string_view::npos)
    place.remove_prefix(comma + 2);
  Location found;
  found.effect =
      find_named(score.effects, place, [](const Effect& each) { return place_of_effect(each.name); });
  found.timeline =
      find_named(score.timelines, place, [](const Timeline& each) { return place_of(each.name); });
  if (found.timeline) locate_within(score.timelines[*found.timeline], place, found);
  return found;
}

}  // namespace troupe
