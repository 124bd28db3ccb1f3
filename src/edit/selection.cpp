#include "edit/selection.hpp"

#include <algorithm>

#include "edit/items.hpp"

namespace troupe::edit {

bool Selection::contains(ItemRef item) const {
  return std::binary_search(items.begin(), items.end(), item);
}

Selection joined(const Selection& selection, const Selection& more) {
  const auto both = [](const auto& some, const auto& others) {
    std::decay_t<decltype(some)> result;
    std::set_union(some.begin(), some.end(), others.begin(), others.end(), std::back_inserter(result));
    return result;
  };
  return {selection.timeline, both(selection.items, more.items), both(selection.markers, more.markers)};
}

Selection toggled(const Selection& selection, const Selection& part) {
  const auto includes = [](const auto& all, const auto& some) {
    return std::includes(all.begin(), all.end(), some.begin(), some.end());
  };
  if (!includes(selection.items, part.items) || !includes(selection.markers, part.markers))
    return joined(selection, part);
  const auto without = [](const auto& all, const auto& some) {
    std::decay_t<decltype(all)> result;
    std::set_difference(all.begin(), all.end(), some.begin(), some.end(), std::back_inserter(result));
    return result;
  };
  return {selection.timeline, without(selection.items, part.items), without(selection.markers, part.markers)};
}

Result<void> check(const Selection& selection, const Score& score) {
  const auto rises = [](const auto& list) {
    return std::adjacent_find(list.begin(), list.end(), std::greater_equal<>()) == list.end();
  };
  if (selection.timeline < score.timelines.size() && rises(selection.items) && rises(selection.markers)) {
    const Timeline& timeline = score.timelines[selection.timeline];
    const auto exists = [&](ItemRef item) {
      return item.track < timeline.tracks.size() && item.index < item_count(timeline.tracks[item.track]);
    };
    const bool has_markers = selection.markers.empty() || selection.markers.back() < timeline.markers.size();
    const bool has_repeat = !selection.repeat || *selection.repeat < timeline.repeats.size();
    if (has_markers && has_repeat && std::all_of(selection.items.begin(), selection.items.end(), exists))
      return {};
  }
  return failure({}, "what was selected is no longer there", "select it again");
}

Span span_of(const Track& track, std::size_t index, const Launchables& launchables) {
  return visit_item(track, index,
                    Overloaded{[&](const Launch& launch) {
                                 const Time length =
                                     launch.duration.value_or(launchables[launch.effect].length);
                                 return Span{launch.time, std::min(launch.time + length, Time::endless())};
                               },
                               [](const auto& item) {
                                 const Time* length = length_in(item);
                                 return Span{item.time, length != nullptr ? item.time + *length : item.time};
                               }});
}

std::optional<Span> span_of(const Selection& selection, const Score& score, const Launchables& launchables) {
  if (selection.empty()) return std::nullopt;
  const Timeline& timeline = score.timelines[selection.timeline];
  Span whole{Time::endless(), {}};
  const auto include = [&](Span span) {
    whole = {std::min(whole.start, span.start), std::max(whole.end, span.end)};
  };
  for (const ItemRef item : selection.items)
    include(span_of(timeline.tracks[item.track], item.index, launchables));
  for (const std::size_t marker : selection.markers)
    include({timeline.markers[marker].time, timeline.markers[marker].time});
  return whole;
}

Selection select_box(const Score& score, std::size_t timeline, Span span, std::size_t first_track,
                     std::size_t end_track, const Launchables& launchables) {
  Selection selection{timeline};
  const std::vector<Track>& tracks = score.timelines[timeline].tracks;
  for (std::size_t track = first_track; track < std::min(end_track, tracks.size()); ++track) {
    for (std::size_t index = 0, count = item_count(tracks[track]); index < count; ++index) {
      const Span own = span_of(tracks[track], index, launchables);
      if (own.start <= span.end && own.end >= span.start) selection.items.push_back({track, index});
    }
  }
  return selection;
}

Selection select_all(const Score& score, std::size_t timeline) {
  Selection selection = select_box(score, timeline, {{}, Time::endless()}, 0, SIZE_MAX, {});
  for (std::size_t marker = 0; marker < score.timelines[timeline].markers.size(); ++marker)
    selection.markers.push_back(marker);
  return selection;
}

}  // namespace troupe::edit
