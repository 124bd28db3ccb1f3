#include "formats/vector/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "base/text.hpp"
#include "formats/vector/channel_losses.hpp"
#include "formats/vector/fit.hpp"
#include "formats/vector/split.hpp"
#include "formats/vector/track_rules.hpp"
#include "score/place.hpp"
#include "score/unroll.hpp"

namespace troupe::vector {
namespace {

// The part of a timeline that needs no fitting.
struct Untouched {
  std::vector<Lane> lanes;
  bool is_all = false;
};

bool has_errors(const std::vector<Findings>& findings) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Findings& found) { return !found.errors.empty(); });
}

// With the times that the file will hold.
Lane as_stored(Lane lane, Encoding encoding) {
  if (encoding == Encoding::json) return lane;
  for (Item& item : lane.items) set_time(item, 1_ms * ((time_of(item) + 500_us) / 1_ms));
  return lane;
}

bool is_accepted(const Lane& lane, Encoding encoding) {
  std::vector<Findings> findings(lane.items.size());
  for (std::size_t i = 0; i < lane.items.size(); ++i) judge_item(lane.kind, lane.items[i], findings[i]);
  judge_timing(as_stored(lane, encoding), findings);
  return !has_errors(findings);
}

bool pictures_collide(std::vector<Lane>& lanes, Encoding encoding, const robot::SequenceLengths& lengths) {
  const Lane flipbooks = as_stored(lane_for(Kind::flipbook, lanes), encoding);
  std::vector<Findings> findings(flipbooks.items.size());
  judge_flipbooks(flipbooks, as_stored(lane_for(Kind::sprite, lanes), encoding), lengths, findings);
  return has_errors(findings);
}

// Whether the robot, given the timeline's items as they stand, would play what the timeline plays.
bool plays_as_written(const Timeline& timeline, Time length, const ExportOptions& options) {
  const auto launches = [](const Track* track) {
    return std::holds_alternative<Launches>(track->content) && item_count(*track) != 0;
  };
  const std::vector<const Track*> tracks = playing_tracks(timeline);
  return timeline.profile == Profile::firmware && timeline.repeats.empty() && !timeline.end &&
         options.until.value_or(length) >= length && std::none_of(tracks.begin(), tracks.end(), launches);
}

void add_kinds_driven(const Track& track, std::set<Kind>& kinds) {
  const auto* curve = std::get_if<Curve>(&track.content);
  if (curve == nullptr) return;
  for (const std::string& channel : curve->channels) {
    if (const auto kind = kind_of_channel(channel)) kinds.insert(*kind);
  }
}

Untouched untouched_part(const Timeline& timeline, Encoding encoding, const ExportOptions& options,
                         Trace& trace) {
  Untouched part{.is_all = true};
  std::set<Kind> to_fit;
  for (const Track* track : playing_tracks(timeline)) {
    if (item_count(*track) == 0) continue;
    std::optional<Lane> lane = lane_from(*track);
    if (!lane) {
      add_kinds_driven(*track, to_fit);
      part.is_all = false;
      continue;
    }
    trace.tag(*lane, *track);
    const auto earlier = [](const Item& a, const Item& b) { return time_of(a) < time_of(b); };
    const auto stray = std::is_sorted_until(lane->items.begin(), lane->items.end(), earlier);
    if (lane->kind != Kind::sprite && stray != lane->items.end()) {
      trace.lose(lane->kind, *stray, "keys are put in order of time, as the robot requires");
      sort_lane(*lane);
    }
    Lane& slot = lane_for(lane->kind, part.lanes);
    if (!slot.items.empty() || !is_accepted(*lane, encoding)) to_fit.insert(lane->kind);
    slot = std::move(*lane);
  }
  if (to_fit.contains(Kind::sprite) || to_fit.contains(Kind::flipbook) ||
      pictures_collide(part.lanes, encoding, options.sequence_lengths)) {
    to_fit.insert({Kind::sprite, Kind::flipbook});
  }
  std::erase_if(part.lanes,
                [&](const Lane& lane) { return lane.items.empty() || to_fit.contains(lane.kind); });
  part.is_all = part.is_all && to_fit.empty();
  return part;
}

// The unrolled items of each kind that is not `taken`, merged into one sorted lane.
std::vector<Lane> merged_lanes(const Timeline& unrolled, const std::set<Kind>& taken) {
  std::vector<Lane> lanes;
  for (const Track& track : unrolled.tracks) {
    std::optional<Lane> lane = lane_from(track);
    if (!lane || taken.contains(lane->kind)) continue;
    std::vector<Item>& items = lane_for(lane->kind, lanes).items;
    items.insert(items.end(), std::make_move_iterator(lane->items.begin()),
                 std::make_move_iterator(lane->items.end()));
  }
  for (Lane& lane : lanes) sort_lane(lane);
  return lanes;
}

void fit_items(std::vector<Lane>& lanes, const Fitting& fitting) {
  for (const Kind kind : all_kinds) lane_for(kind, lanes);  // So that no later call moves them.
  list_late_turns(lane_for(Kind::body, lanes), lane_for(Kind::record, lanes), lane_for(Kind::turn, lanes),
                  fitting);
  for (const Kind kind : {Kind::head, Kind::lift, Kind::body, Kind::turn})
    fit_motion(lane_for(kind, lanes), fitting);
  for (const Kind kind : {Kind::record, Kind::event}) fit_instants(lane_for(kind, lanes), fitting);
  fit_sounds(lane_for(Kind::audio, lanes), fitting);
  fit_pictures(lane_for(Kind::sprite, lanes), lane_for(Kind::flipbook, lanes), fitting);
  std::erase_if(lanes, [](const Lane& lane) { return lane.items.empty(); });
}

void list_media(const Score& score, Losses& losses) {
  for (const Timeline& timeline : score.timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      const auto* media = std::get_if<Media>(&track->content);
      if (media == nullptr) continue;
      losses.add(
          {place_of(timeline.name, track->name), media->time, 0},
          fmt::format("the file {} is dropped, because a clip holds no media", in_quotes(media->path)));
    }
  }
}

// `lanes` with all the rest of the timeline fitted and added.
Result<std::vector<Lane>> completed(std::vector<Lane> lanes, const Score& score, const Timeline& timeline,
                                    const ExportOptions& options, Trace& trace) {
  Score part = extract_timeline(score, timeline.name);
  trace.tag(part);
  list_media(part, trace.losses);
  const Result<Timeline> unrolled = unroll_items(part, timeline.name, options.until);
  if (!unrolled) return failure(unrolled.error());
  const Time end = unrolled->end.value_or(Time{});
  const Fitting fitting{timeline.profile, end, timeline.end || options.until == end, options, trace};
  std::set<Kind> taken;
  for (const Lane& lane : lanes) taken.insert(lane.kind);

  Result<std::vector<Lane>> sampled = sample_curves(std::move(part), taken, fitting);
  if (!sampled) return sampled;
  for (Lane& lane : *sampled) {
    taken.insert(lane.kind);  // A motor's samples include its moves.
    lanes.push_back(std::move(lane));
  }
  std::vector<Lane> items = merged_lanes(*unrolled, taken);
  fit_items(items, fitting);
  std::move(items.begin(), items.end(), std::back_inserter(lanes));
  pad_to(fitting.tick_for(fitting.end), lanes);
  return lanes;
}

void list_what_never_plays(const Timeline& timeline, Losses& losses) {
  for (const Marker& marker : timeline.markers)
    losses.add({place_of(timeline.name), marker.time}, "a marker is dropped");
  const std::vector<const Track*> playing = playing_tracks(timeline);
  for (const Track& track : timeline.tracks) {
    if (std::binary_search(playing.begin(), playing.end(), &track)) continue;
    losses.add({place_of(timeline.name, track.name)},
               "the track is dropped, because mute or solo silences it");
  }
}

}  // namespace

Result<std::vector<std::vector<Lane>>> shape_for_robot(const Score& score, const Timeline& timeline,
                                                       Time length, Encoding encoding,
                                                       const ExportOptions& options, Trace& trace) {
  using Clips = std::vector<std::vector<Lane>>;
  list_what_never_plays(timeline, trace.losses);
  if (plays_as_written(timeline, length, options)) {
    Trace tried = trace;
    Untouched untouched = untouched_part(timeline, encoding, options, tried);
    const bool keeps_flipbooks = std::any_of(untouched.lanes.begin(), untouched.lanes.end(),
                                             [](const Lane& lane) { return lane.kind == Kind::flipbook; });
    Result<std::vector<Lane>> lanes = std::move(untouched.lanes);
    if (!untouched.is_all) lanes = completed(std::move(*lanes), score, timeline, options, tried);
    if (!lanes) return failure(lanes.error());
    // Only fitted lanes can be split, so a clip that is too long starts again with nothing untouched.
    if (!has_lane_longer_than(*lanes, most_keys_loaded)) {
      trace = std::move(tried);
      if (!keeps_flipbooks) separate_unmeasured_flipbooks(*lanes, options.sequence_lengths, trace);
      return Clips{std::move(*lanes)};
    }
  }
  Result<std::vector<Lane>> lanes = completed({}, score, timeline, options, trace);
  if (!lanes) return failure(lanes.error());
  Clips clips;
  if (has_lane_longer_than(*lanes, robot::max_keys_per_track)) {
    clips = split(std::move(*lanes), options.sequence_lengths);
  } else {
    clips.push_back(std::move(*lanes));
  }
  for (std::vector<Lane>& clip : clips) separate_unmeasured_flipbooks(clip, options.sequence_lengths, trace);
  return clips;
}

}  // namespace troupe::vector
