#include "score/unroll.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "score/outline.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"

namespace troupe {
namespace {

class Unroller {
 public:
  /// The score's tracks must be sorted.
  Unroller(const Score& score, const Outline& outline) : score_(score), outline_(outline) {}

  /// Copies what plays in [origin, end]. False once there are too many items.
  bool unroll(std::size_t timeline, Time origin, Time end) {
    const auto tracks = playing_tracks(score_.timelines[timeline]);
    return std::all_of(tracks.begin(), tracks.end(), [&](const Track* track) {
      const Window window{*track, outline_.repeats(timeline), origin, end};
      return std::visit([&](const auto& content) { return copy(content, window); }, track->content);
    });
  }

  std::vector<Track> tracks() && { return std::move(tracks_); }

 private:
  struct Window {
    const Track& track;
    const RepeatMap& repeats;
    Time origin;
    Time end;
  };

  static bool copy(const Curve& /*sampled*/, const Window& /*window*/) { return true; }

  bool copy(Media media, const Window& window) {
    media.time = window.origin + window.repeats.first_played(media.time);
    if (media.time <= window.end) tracks_.push_back({window.track.name, std::move(media)});
    return ++items_ <= limits::items;
  }

  bool copy(const Launches& launches, const Window& window) {
    std::vector<Launch> nested;
    std::copy_if(launches.items.begin(), launches.items.end(), std::back_inserter(nested),
                 [&](const Launch& launch) { return outline_.target_of(launch).is_timeline; });
    return for_each_play(nested, window, [&](const Launch& launch, Time time) {
      const std::size_t inner = outline_.target_of(launch).index;
      const Time length = std::min(outline_.length_of(launch), outline_.length(inner));
      return unroll(inner, time, std::min(window.end, time + length));
    });
  }

  template <class Content>
  bool copy(const Content& content, const Window& window) {
    const auto [entry, is_new] = track_index_.emplace(&window.track, tracks_.size());
    if (is_new) {
      Content empty = content;
      empty.items.clear();
      tracks_.push_back(
          {.name = window.track.name, .content = std::move(empty), .extras = window.track.extras});
    }
    auto& copies = std::get<Content>(tracks_[entry->second].content).items;
    return for_each_play(content.items, window, [&](const auto& item, Time time) {
      copies.emplace_back(item).time = time;
      return true;
    });
  }

  template <class Item, class Play>
  bool for_each_play(const std::vector<Item>& items, const Window& window, const Play& play) {
    const auto [entry, is_new] = times_.try_emplace(&window.track);
    if (is_new) entry->second = times_of(items);
    const std::vector<Time>& times = entry->second;
    for (auto at = window.repeats.next(times, {}); at && window.origin + at->played <= window.end;
         at = window.repeats.next(times, at->played + 1_us)) {
      for (std::size_t i = at->first; i < at->last; ++i) {
        if (++items_ > limits::items || !play(items[i], window.origin + at->played)) return false;
      }
    }
    return true;
  }

  const Score& score_;
  const Outline& outline_;
  std::vector<Track> tracks_;
  std::map<const Track*, std::size_t> track_index_;
  std::map<const Track*, std::vector<Time>> times_;
  std::size_t items_ = 0;
};

}  // namespace

Result<Timeline> unroll_items(const Score& score, std::string_view timeline, std::optional<Time> until) {
  auto part = playable_part(score, timeline);
  if (!part) return failure(part.error());
  const auto outline = Outline::of(*part);
  if (!outline) return failure(outline.error());
  const auto end = finite_length(timeline, outline->length(0), until);
  if (!end) return failure(end.error());

  Unroller unroller(*part, *outline);
  if (!unroller.unroll(0, {}, *end)) {
    return failure(place_of(timeline),
                   fmt::format("unrolled, it passes the limit of {} items", limits::items),
                   "stop it sooner with --until");
  }
  const Timeline& source = part->timelines[0];
  Timeline flat{.name = source.name,
                .tracks = std::move(unroller).tracks(),
                .end = *end,
                .profile = source.profile,
                .extras = source.extras};
  for (Track& track : flat.tracks) sort_by_time(track);
  return flat;
}

Result<Score> playable_part(const Score& score, std::string_view timeline) {
  Score part = extract_timeline(score, timeline);
  if (part.timelines.empty()) return failure("", "there is no clip named " + in_quotes(timeline));
  for (Timeline& each : part.timelines) {
    for (Track& track : each.tracks) sort_by_time(track);
  }
  for (Effect& effect : part.effects) {
    if (auto* curve = std::get_if<Curve>(&effect.shape)) sort_by_time(curve->items);
  }
  return part;
}

Result<Time> finite_length(std::string_view timeline, Time length, std::optional<Time> until) {
  const Time end = std::min(length, until.value_or(length));
  if (end <= limits::timeline_length) return end;
  return failure(place_of(timeline),
                 end == Time::endless() ? "it never ends" : "it plays for longer than the limit of 24 hours",
                 "say where to stop with --until");
}

}  // namespace troupe
