#include "edit/item_edits.hpp"

#include <cmath>

#include "base/rounding.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::edit {
namespace {

template <class Visit>
void change_items(Draft& draft, const Selection& selection, const Visit& change) {
  for (const ItemRef item : selection.items) draft.change_item(selection.timeline, item, change);
}

template <class Retime>
void change_markers(Draft& draft, const Selection& selection, const Retime& retime) {
  if (selection.markers.empty()) return;
  const TimeBar bar = draft.time_bar(selection.timeline);
  for (const std::size_t marker : selection.markers)
    bar.markers[marker].time = retime(bar.markers[marker].time);
}

/// `change(launch, launchable)` gives why it cannot, if it cannot.
template <class Visit>
Result<void> change_launches(Draft& draft, const Selection& selection, const Visit& change) {
  Result<void> changed = check(selection, draft.score());
  if (!changed) return changed;
  change_items(draft, selection,
               Overloaded{[&](Launch& launch) {
                            const std::string_view fault = change(launch, draft.launchables()[launch.effect]);
                            if (!fault.empty()) changed = failure({}, std::string(fault));
                          },
                          [](auto& /*no_launch*/) {}});
  return changed;
}

/// The latest that it may start.
template <class Item>
Time latest_start_of(const Item& item, const Launchables& launchables) {
  if constexpr (std::is_same_v<Item, Launch>) {
    if (launchables[item.effect].is_haptic) return haptics::latest_start;
  }
  const Time* length = length_in(item);
  return limits::timeline_length - (length != nullptr ? *length : Time{});
}

Time scaled(Time time, double factor) {
  return time == Time::endless() ? time : Time{std::llround(static_cast<double>(time.us) * factor)};
}

}  // namespace

Result<void> shift(Draft& draft, const Selection& selection, Time by) {
  return check(selection, draft.score()).map([&] {
    const Timeline& timeline = draft.score().timelines[selection.timeline];
    const auto allow = [&](Time time, Time latest) { by = std::clamp(by, Time{} - time, latest - time); };
    for (const ItemRef place : selection.items) {
      visit_item(timeline.tracks[place.track], place.index,
                 [&](const auto& item) { allow(item.time, latest_start_of(item, draft.launchables())); });
    }
    for (const std::size_t marker : selection.markers)
      allow(timeline.markers[marker].time, limits::timeline_length);
    change_items(draft, selection, [&](auto& item) { item.time += by; });
    change_markers(draft, selection, [&](Time time) { return time + by; });
  });
}

Result<void> place(Draft& draft, const Selection& selection, Time start) {
  if (Result<void> exists = check(selection, draft.score()); !exists || selection.empty()) return exists;
  const auto begins = [&] { return span_of(selection, draft.score(), draft.launchables())->start; };
  return shift(draft, selection, start - begins()).and_then([&]() -> Result<void> {
    if (begins() == start) return {};
    return failure({}, "the start is out of range",
                   (begins() > start ? "the earliest is " : "the latest is ") + to_string(begins()));
  });
}

Result<void> stretch(Draft& draft, const Selection& selection, Time pivot, double factor) {
  if (!(factor >= 0.001 && factor <= 1000))
    return failure({}, "a stretch must be by a factor from 0.001 to 1,000");
  if (Result<void> exists = check(selection, draft.score()); !exists) return exists;
  pivot = std::clamp(pivot, Time{}, limits::timeline_length);
  bool fits = true;
  const auto retime = [&](Time time, Time latest) {
    const Time moved = pivot + scaled(time - pivot, factor);
    fits = fits && moved >= Time{} && moved <= latest;
    return moved;
  };
  const auto stretch_launch = [&](Launch& launch) {
    const Launchable& own = draft.launchables()[launch.effect];
    const Time length = launch.duration.value_or(own.length);
    if (own.has_duration && factor != 1 && length <= limits::timeline_length)
      launch.duration = scaled(length, factor);
  };
  change_items(draft, selection, [&](auto& item) {
    using Item = std::decay_t<decltype(item)>;
    if constexpr (std::is_same_v<Item, Launch>) stretch_launch(item);
    // A file plays at its own pace.
    if (Time* length = length_in(item); length != nullptr && !std::is_same_v<Item, Media>)
      *length = scaled(*length, factor);
    item.time = retime(item.time, latest_start_of(item, draft.launchables()));
  });
  change_markers(draft, selection, [&](Time time) { return retime(time, limits::timeline_length); });
  return fits ? Result<void>() : failure({}, "stretched so far, it would not fit on the timeline");
}

Result<void> lengthen(Draft& draft, const Selection& selection, Time by) {
  by = std::clamp(by, Time{} - limits::timeline_length, limits::timeline_length);
  return check(selection, draft.score()).map([&] {
    change_items(draft, selection,
                 Overloaded{[&](Launch& launch) {
                              const Launchable& own = draft.launchables()[launch.effect];
                              const Time length = launch.duration.value_or(own.length);
                              if (own.has_duration && length != Time::endless() && by != Time{})
                                launch.duration = std::clamp(length + by, 1_ms, limits::timeline_length);
                            },
                            [&](auto& item) {
                              if (Time* length = length_in(item))
                                *length =
                                    std::clamp(*length + by, Time{}, limits::timeline_length - item.time);
                            }});
  });
}

Result<void> strengthen(Draft& draft, const Selection& selection, double by) {
  return change_launches(draft, selection, [&](Launch& launch, const Launchable& own) {
    // Four decimals are all that Immersion's scale has.
    const double magnitude = rounded(launch.magnitude.value_or(own.magnitude) + by, 4);
    if (by != 0) launch.magnitude = own.is_weight ? std::clamp(magnitude, 0.0, 1.0) : magnitude;
    return "";
  });
}

Result<void> override_duration(Draft& draft, const Selection& selection, std::optional<Time> duration) {
  // The score's own rules give its range.
  return change_launches(draft, selection, [&](Launch& launch, const Launchable& own) {
    if (own.has_duration) launch.duration = duration;
    return "";
  });
}

Result<void> override_magnitude(Draft& draft, const Selection& selection, std::optional<double> magnitude) {
  return change_launches(draft, selection, [&](Launch& launch, const Launchable& own) {
    launch.magnitude = magnitude;
    const bool fits = !own.is_weight || !magnitude || (*magnitude >= 0 && *magnitude <= 1);
    return fits ? "" : "the magnitude must be from 0 to 1";
  });
}

Result<void> override_period(Draft& draft, const Selection& selection, std::optional<Time> period) {
  return change_launches(draft, selection, [&](Launch& launch, const Launchable& own) {
    if (own.period) launch.period = period;
    const bool fits = !own.is_haptic || !launch.period ||
                      (period >= haptics::shortest_period && period <= haptics::longest_period);
    return fits ? "" : "the period must be from 2 to 10,000 ms";
  });
}

Result<void> remove(Draft& draft, const Selection& selection) {
  return check(selection, draft.score()).map([&] {
    draft.select({selection.timeline});
    if (selection.repeat) {
      std::vector<Repeat>& repeats = draft.time_bar(selection.timeline).repeats;
      repeats.erase(repeats.begin() + static_cast<std::ptrdiff_t>(*selection.repeat));
    }
    if (!selection.markers.empty()) {
      std::vector<Marker>& markers = draft.time_bar(selection.timeline).markers;
      for (auto index = selection.markers.rbegin(); index != selection.markers.rend(); ++index)
        markers.erase(markers.begin() + static_cast<std::ptrdiff_t>(*index));
    }
    // From the last track, so that removing one leaves the others' indexes alone.
    for (auto item = selection.items.rbegin(); item != selection.items.rend();) {
      const std::size_t track = item->track;
      if (std::holds_alternative<Media>(draft.score().timelines[selection.timeline].tracks[track].content)) {
        std::vector<Track>& tracks = draft.timeline(selection.timeline).tracks;
        tracks.erase(tracks.begin() + static_cast<std::ptrdiff_t>(track));
      } else {
        erase_items(draft.track(selection.timeline, track), [&](std::size_t index) {
          return selection.contains({track, index});
        });
      }
      item = std::find_if(item, selection.items.rend(), [&](ItemRef each) { return each.track != track; });
    }
  });
}

}  // namespace troupe::edit
