#include "edit/ripple.hpp"

#include "edit/clipboard.hpp"
#include "edit/item_edits.hpp"
#include "edit/timeline_edits.hpp"
#include "score/repeat_map.hpp"

namespace troupe::edit {
namespace {

/// What shares a key's time does not follow it.
bool follows(Time time, Span span) {
  return time >= span.end && time > span.start;
}

Selection followers_of(const Selection& selection, Span span, const Timeline& timeline) {
  Selection followers{selection.timeline};
  for (std::size_t track = 0; track < timeline.tracks.size(); ++track) {
    std::size_t index = 0;
    for_each_item(timeline.tracks[track], [&](const auto& item) {
      if (follows(item.time, span)) followers.items.push_back({track, index});
      ++index;
    });
  }
  for (std::size_t marker = 0; marker < timeline.markers.size(); ++marker) {
    if (follows(timeline.markers[marker].time, span)) followers.markers.push_back(marker);
  }
  return followers;
}

Result<void> shift_repeats_and_end(Draft& draft, std::size_t timeline, Span span, Time by) {
  const TimeBar bar = draft.time_bar(timeline);
  const auto carry = [&](Time& time) {
    if (follows(time, span)) time += by;
  };
  for (Repeat& repeat : bar.repeats) {
    carry(repeat.start);
    carry(repeat.end);
  }
  std::erase_if(bar.repeats, [](const Repeat& repeat) { return repeat.end <= repeat.start; });
  if (bar.end) carry(*bar.end);
  return RepeatMap::build(draft.score().timelines[timeline]).map([](const RepeatMap&) {});
}

/// Calls `change` with the selection's span and what follows that, unless the selection is empty.
template <class Visit>
Result<void> with_followers(const Draft& draft, const Selection& selection, const Visit& change) {
  return check(selection, draft.score()).and_then([&]() -> Result<void> {
    const std::optional<Span> span = span_of(selection, draft.score(), draft.launchables());
    if (!span) return {};
    return change(*span, followers_of(selection, *span, draft.score().timelines[selection.timeline]));
  });
}

}  // namespace

Result<void> ripple_shift(Draft& draft, const Selection& selection, Time by) {
  return with_followers(draft, selection, [&](Span span, const Selection& followers) {
    return shift(draft, joined(selection, followers), by).and_then([&] {
      // It may have stopped short, at an edge.
      const Time start = span_of(selection, draft.score(), draft.launchables()).value_or(span).start;
      return shift_repeats_and_end(draft, selection.timeline, span, start - span.start);
    });
  });
}

Result<void> ripple_remove(Draft& draft, const Selection& selection) {
  const auto close_up = [&](Span span, const Selection& followers) {
    const Time by = span.start - span.end;
    return shift(draft, followers, by).and_then([&] {
      return shift_repeats_and_end(draft, selection.timeline, span, by);
    });
  };
  return with_followers(draft, selection, close_up).and_then([&] { return remove(draft, selection); });
}

Result<Selection> ripple_paste(Draft& draft, std::size_t timeline, Score copied, Time time) {
  return Launchables::of(copied).and_then([&](const Launchables& launchables) {
    const std::optional<Span> span =
        copied.timelines.empty() ? std::nullopt : span_of(select_all(copied, 0), copied, launchables);
    if (span && span->end != Time::endless()) open_gap(draft, timeline, {time, time + span->end});
    return paste(draft, timeline, std::move(copied), time);
  });
}

}  // namespace troupe::edit
