#include "score/repeat_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "score/place.hpp"

namespace troupe {
namespace {

std::string describe(Time start, Time end) {
  return fmt::format("repeat from {} to {}", to_string(start), to_string(end));
}

std::size_t count_before(std::span<const Time> times, Time time) {
  return std::lower_bound(times.begin(), times.end(), time) - times.begin();
}

/// The items that share the time of the one at `index`.
RepeatMap::Occurrence occurrence(std::span<const Time> times, std::size_t index, Time played) {
  const Time time = times[index];
  const bool shared =
      (index > 0 && times[index - 1] == time) || (index + 1 < times.size() && times[index + 1] == time);
  if (!shared) return {played, index, index + 1};
  return {played, count_before(times, time), count_before(times, time + 1_us)};
}

}  // namespace

Result<RepeatMap> RepeatMap::build(const Timeline& timeline) {
  // Of two repeats with one start, the shorter is inside.
  std::vector<Span> repeats;
  for (const Repeat& repeat : timeline.repeats) {
    const std::int64_t passes = std::min(repeat.count, Time::endless().us) + 1;
    repeats.push_back({.start = repeat.start, .end = repeat.end, .passes = passes});
  }
  std::stable_sort(repeats.begin(), repeats.end(), [](const Span& a, const Span& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });

  RepeatMap map;
  std::vector<std::size_t> open = {0};
  for (const Span& repeat : repeats) {
    const auto refuse = [&](std::string cause, std::string remedy) {
      return failure(place_of_repeat(timeline.name, repeat.start, repeat.end), std::move(cause),
                     std::move(remedy));
    };
    if (repeat.start < Time{} || repeat.end > limits::timeline_length) {
      return refuse("it lies outside the timeline, which runs from 0 to the limit of 24 hours", "");
    }
    if (repeat.end <= repeat.start) return refuse("it does not end after it starts", "");
    if (repeat.passes < 1) return refuse("its count is negative", "a count of 1 plays the span twice");

    while (map.spans_[open.back()].end <= repeat.start) open.pop_back();
    Span& parent = map.spans_[open.back()];
    if (repeat.end > parent.end) {
      return refuse("it partly overlaps the " + describe(parent.start, parent.end),
                    "put one wholly inside the other, or move them apart");
    }
    if (open.size() > limits::repeat_depth) {
      return refuse(fmt::format("it is nested past the limit of {} levels", limits::repeat_depth), "");
    }
    parent.children.push_back(map.spans_.size());
    open.push_back(map.spans_.size());
    map.spans_.push_back(repeat);
  }
  if (!map.measure(map.spans_[0])) {
    return failure(place_of(timeline.name), "its repeats play for longer than the limit of 73,000 years",
                   "lower their counts");
  }
  return map;
}

/// Fills in the played lengths. False if they grow too long.
bool RepeatMap::measure(Span& span) {
  Time written = span.start;
  Time played;
  for (const std::size_t index : span.children) {
    Span& child = spans_[index];
    if (!measure(child)) return false;
    child.offset = played + (child.start - written);
    if (child.passes > (longest_play - child.offset) / child.pass_length) return false;
    played = child.offset + child.length();
    written = child.end;
  }
  span.pass_length = played + (span.end - written);
  return true;
}

const RepeatMap::Span* RepeatMap::last_child_by(const Span& span, Time Span::*member, Time time) const {
  const auto after = std::upper_bound(span.children.begin(), span.children.end(), time,
                                      [&](Time t, std::size_t child) { return t < spans_[child].*member; });
  return after == span.children.begin() ? nullptr : &spans_[*(after - 1)];
}

Time RepeatMap::offset_in(const Span& span, Time written, Pass pass) const {
  const Span* child = last_child_by(span, &Span::start, written);
  if (child == nullptr) return written - span.start;
  if (written >= child->end) return child->offset + child->length() + (written - child->end);
  const Time earlier_passes = pass == Pass::last ? child->length() - child->pass_length : Time{};
  return child->offset + earlier_passes + offset_in(*child, written, pass);
}

RepeatMap::Cursor RepeatMap::locate(Time played) const {
  Cursor cursor;
  cursor.levels[0].span = spans_.data();
  for (;; ++cursor.depth) {
    const Cursor::Level& level = cursor.levels[cursor.depth];
    const Time into_pass = played - level.pass_start;
    const Span* child = last_child_by(*level.span, &Span::offset, into_pass);
    if (child == nullptr) {
      cursor.written = level.span->start + into_pass;
      return cursor;
    }
    const Time into_child = into_pass - child->offset;
    if (into_child >= child->length()) {
      cursor.written = child->end + (into_child - child->length());
      return cursor;
    }
    cursor.levels[cursor.depth + 1] = {child, into_child / child->pass_length,
                                       played - into_child % child->pass_length};
  }
}

// Both searches work outwards from the cursor: the rest of this pass, then a neighbouring pass, then the same
// in the span around it.

std::optional<RepeatMap::Occurrence> RepeatMap::next(std::span<const Time> times, Time played) const {
  if (times.empty()) return std::nullopt;
  const Cursor cursor = locate(played);
  Time from = cursor.written;
  for (int depth = cursor.depth; depth >= 0; --depth) {
    const Cursor::Level& level = cursor.levels[depth];
    const Span& span = *level.span;
    const auto first_from = [&](Time written, Time pass_start) -> std::optional<Occurrence> {
      const std::size_t index = count_before(times, written);
      if (index == times.size() || times[index] >= span.end) return std::nullopt;
      return occurrence(times, index, pass_start + offset_in(span, times[index], Pass::first));
    };
    if (const auto found = first_from(from, level.pass_start)) return found;
    if (level.pass + 1 < span.passes) {
      if (const auto found = first_from(span.start, level.pass_start + span.pass_length)) return found;
    }
    from = span.end;
  }
  return std::nullopt;
}

std::optional<RepeatMap::Occurrence> RepeatMap::previous(std::span<const Time> times, Time played) const {
  if (times.empty()) return std::nullopt;
  const Cursor cursor = locate(played);
  Time before = cursor.written + 1_us;
  for (int depth = cursor.depth; depth >= 0; --depth) {
    const Cursor::Level& level = cursor.levels[depth];
    const Span& span = *level.span;
    const auto last_before = [&](Time written, Time pass_start) -> std::optional<Occurrence> {
      const std::size_t count = count_before(times, written);
      if (count == 0 || times[count - 1] < span.start) return std::nullopt;
      return occurrence(times, count - 1, pass_start + offset_in(span, times[count - 1], Pass::last));
    };
    if (const auto found = last_before(before, level.pass_start)) return found;
    if (level.pass > 0) {
      if (const auto found = last_before(span.end, level.pass_start - span.pass_length)) return found;
    }
    before = span.start;
  }
  return std::nullopt;
}

}  // namespace troupe
