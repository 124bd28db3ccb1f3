#include "score/unroll.hpp"

#include <algorithm>
#include <map>
#include <type_traits>

#include "score/outline.hpp"
#include "score/playable.hpp"
#include "score/visit.hpp"

namespace troupe {
namespace {

class Unroller {
 public:
  /// The score's tracks must be sorted.
  Unroller(const Score& score, const Outline& outline, Time end, Unrolling unrolling)
      : score_(score), outline_(outline), end_(end), copies_(unrolling == Unrolling::copies) {}

  /// Copies what plays in [origin, end]. False once there are too many items.
  bool unroll(std::size_t timeline, Time origin, Time end) {
    const auto tracks = playing_tracks(score_.timelines[timeline]);
    return std::all_of(tracks.begin(), tracks.end(), [&](const Track* track) {
      const Window window{*track, outline_.repeats(timeline), origin, end};
      return std::visit([&](const auto& content) { return copy(content, window); }, track->content);
    });
  }

  std::vector<Track> tracks() && {
    stop_cut_turns();
    return std::move(tracks_);
  }

 private:
  struct Window {
    const Track& track;
    const RepeatMap& repeats;
    Time origin;
    Time end;
  };

  struct CutTurn {
    Time start;
    Time stop;
  };

  /// The treads stop with the timeline that drove them. The outermost's end is left to the caller.
  template <class Item>
  void cut_at(Time stop, Item& item) {
    if constexpr (std::is_same_v<Item, Drive> || std::is_same_v<Item, Turn>) {
      tread_starts_.push_back(item.time);
      if (stop == end_ || item.time + item.duration <= stop) return;
      item.duration = stop - item.time;
      if (std::is_same_v<Item, Turn>) cut_turns_.push_back({item.time, stop});
    }
  }

  /// A turn runs until it arrives, so it takes a drive at no speed to stop one that nothing has replaced.
  void stop_cut_turns() {
    std::sort(tread_starts_.begin(), tread_starts_.end());
    Drives stops;
    for (const CutTurn& turn : cut_turns_) {
      const auto next = std::upper_bound(tread_starts_.begin(), tread_starts_.end(), turn.start);
      if (next == tread_starts_.end() || *next > turn.stop) stops.items.push_back({turn.stop, 1_us});
    }
    if (!stops.items.empty()) tracks_.push_back({.content = std::move(stops)});
  }

  static bool copy(const Curve& /*sampled*/, const Window& /*window*/) { return true; }

  bool copy(Media media, const Window& window) {
    media.time = window.origin + window.repeats.first_played(media.time);
    if (copies_ && media.time <= window.end)
      tracks_.push_back(
          {.name = window.track.name, .content = std::move(media), .extras = window.track.extras});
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
      if (!copies_) return true;
      copies.emplace_back(item).time = time;
      cut_at(window.end, copies.back());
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
  Time end_;
  bool copies_;
  std::vector<Track> tracks_;
  std::vector<Time> tread_starts_;
  std::vector<CutTurn> cut_turns_;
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

  if (!Unroller(*part, *outline, *end, Unrolling::counts).unroll(0, {}, *end))
    return too_many_items(timeline);
  Unroller unroller(*part, *outline, *end, Unrolling::copies);
  unroller.unroll(0, {}, *end);
  const Timeline& source = part->timelines[0];
  Timeline flat{.name = source.name,
                .tracks = std::move(unroller).tracks(),
                .end = *end,
                .profile = source.profile,
                .extras = source.extras};
  for (Track& track : flat.tracks) sort_by_time(track);
  return flat;
}

}  // namespace troupe
