#include "studio/editing/lanes.hpp"

#include <array>

#include "edit/library_edits.hpp"
#include "edit/timeline_edits.hpp"
#include "studio/editing/lanes_marks.hpp"

namespace troupe::studio {
namespace {

using edit::Draft;

constexpr std::size_t any_index = SIZE_MAX;

Json span_or_null(std::optional<edit::Span> span) {
  if (!span) return {};
  return Json::Object{{"start_ms", to_json(span->start)}, {"end_ms", to_json(span->end)}};
}

/// Where what is written ends. What is endless counts for its start.
Time extent_of(const Editor& editor) {
  const Timeline& timeline = editor.timeline();
  Time extent = timeline.end.value_or(Time{});
  for (const Track& track : timeline.tracks) {
    for (std::size_t index = 0, count = item_count(track); index < count; ++index) {
      const edit::Span span = edit::span_of(track, index, editor.launchables());
      extent = std::max(extent, span.end == Time::endless() ? span.start : span.end);
    }
  }
  for (const Repeat& repeat : timeline.repeats) extent = std::max(extent, repeat.end);
  for (const Marker& marker : timeline.markers) extent = std::max(extent, marker.time);
  return extent;
}

/// Where a new item of a "track", or a launch of an "effect", would lie. An effect's first goes at time 0.
Json landing_of(const Call& call, const Editor& editor) {
  const std::vector<Track>& tracks = editor.timeline().tracks;
  const std::size_t chosen = call.has("track") ? call.index("track", tracks.size()) : any_index;
  Score trial{.timelines = {Timeline{.tracks = std::vector<Track>(tracks.size())}}};
  bool is_new = chosen == any_index;
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    if (chosen == any_index ? !std::holds_alternative<Launches>(tracks[track].content) : track != chosen)
      continue;
    trial.timelines[0].tracks[track] = tracks[track];
    const std::vector<std::string> names = edit::launched_by(tracks[track]);
    is_new = is_new && std::find(names.begin(), names.end(), call.text("effect")) == names.end();
  }
  const edit::Selection nothing;
  edit::Change change;
  Draft draft(trial, editor.launchables(), nothing, change);
  const Time time = is_new ? Time{} : call.time("time_ms");
  const edit::ItemRef item = chosen == any_index ? edit::add_launch(draft, 0, call.text("effect"), time)
                                                 : need(edit::add_item(draft, 0, chosen, time));
  const edit::Span span =
      edit::span_of(trial.timelines[0].tracks[item.track], item.index, editor.launchables());
  return Json::Object{{"track", item.track}, {"span", span_or_null(span)}, {"is_first", is_new}};
}

/// The next of `records` in time, after or before the one at `current`, or else from the call's "time_ms".
template <class Record>
std::optional<std::size_t> next_of(const std::vector<Record>& records, Time Record::*time,
                                   std::optional<std::size_t> current, const Call& call) {
  const bool is_later = direction_in(call) == edit::Direction::later;
  using Rank = std::pair<Time, std::ptrdiff_t>;
  const auto rank = [&](std::size_t index) { return Rank{records[index].*time, index}; };
  const auto precedes = [&](Rank a, Rank b) { return is_later ? a < b : b < a; };
  const Rank from = current ? rank(*current) : Rank{call.time("time_ms"), -1};
  std::optional<std::size_t> next;
  for (std::size_t index = 0; index < records.size(); ++index) {
    if (precedes(from, rank(index)) && (!next || precedes(rank(index), rank(*next)))) next = index;
  }
  return next;
}

}  // namespace

edit::Direction direction_in(const Call& call) {
  constexpr std::array<std::string_view, 4> names{"earlier", "later", "up", "down"};
  const auto* found = std::find(names.begin(), names.end(), call.text("direction"));
  if (found == names.end()) refuse("there is no such direction");
  return static_cast<edit::Direction>(found - names.begin());
}

Lanes::Lanes(Commands& commands, Editor& editor) : editor_(editor), envelopes_(editor) {
  offer_drawing(commands);
  offer_snapping(commands);
  offer_selecting(commands);
}

void Lanes::offer_drawing(Commands& commands) {
  commands["lanes.marks"] = [this](Call& call) {
    Sheet sheet = sheet_of(editor_, Window(call), call.index("first_track", any_index),
                           call.index("end_track", any_index), envelopes_);
    call.send<Mark>(sheet.marks);
    call.send<Corner>(sheet.corners);
    return Json(Json::Object{{"lanes", std::move(sheet.lanes)},
                             {"labels", std::move(sheet.labels)},
                             {"selected", span_or_null(edit::span_of(editor_.selection(), editor_.score(),
                                                                     editor_.launchables()))}});
  };
  commands["lanes.time_bar"] = [this](Call& call) { return time_bar_of(editor_, Window(call)); };
  commands["lanes.extent"] = [this](Call&) { return to_json(extent_of(editor_)); };
  commands["lanes.landing"] = [this](Call& call) { return landing_of(call, editor_); };
  commands["lanes.repeat"] = [this](Call& call) {
    const std::vector<Repeat>& repeats = editor_.timeline().repeats;
    const Repeat& repeat = repeats[call.index("repeat", repeats.size())];
    return Json(Json::Object{
        {"start_ms", to_json(repeat.start)}, {"end_ms", to_json(repeat.end)}, {"count", repeat.count}});
  };
}

void Lanes::offer_snapping(Commands& commands) {
  commands["lanes.begin_snapping"] = [this](Call& call) {
    const edit::Selection nothing{editor_.selection().timeline};
    snapper_.emplace(
        editor_.score(), call.flag("moves_selection") ? editor_.selection() : nothing, editor_.launchables(),
        edit::SnapOptions{call.number("frame_rate_hz"), call.flag("to_items"), call.flag("to_markers")});
    return Json();
  };
  // With "is_shift", the time is how far the selection moves.
  commands["lanes.snap"] = [this](Call& call) {
    const Time time = call.time("time_ms");
    const Time reach = call.time("reach_ms");
    if (!snapper_) return to_json(time);
    return to_json(call.flag("is_shift") ? snapper_->snap_shift(time, reach) : snapper_->snap(time, reach));
  };
}

std::optional<edit::ItemRef> Lanes::stepped_to(const Call& call) const {
  const Timeline& timeline = editor_.timeline();
  const edit::Selection& selection = editor_.selection();
  const edit::Direction direction = direction_in(call);
  if (!selection.items.empty()) {
    const edit::ItemRef from =
        selection.contains(caret_) ? caret_ : edit::outermost(selection, direction, timeline);
    return edit::neighbour_of(from, direction, timeline).value_or(from);
  }
  const std::size_t first = call.index("track", any_index);
  for (std::size_t i = 0; i < timeline.tracks.size(); ++i) {
    const std::size_t track = (first + i) % timeline.tracks.size();
    if (const auto index = edit::nearest_item(timeline.tracks[track], call.time("time_ms")))
      return edit::ItemRef{track, *index};
  }
  return std::nullopt;
}

void Lanes::offer_selecting(Commands& commands) {
  commands["lanes.nearest"] = [this](Call& call) {
    const std::size_t track = call.index("track", editor_.timeline().tracks.size());
    const auto index = edit::nearest_item(editor_.timeline().tracks[track], call.time("time_ms"));
    if (!index) refuse("the track is empty");
    return Json(*index);
  };
  commands["lanes.item"] = [this](Call& call) {
    const std::size_t track = call.index("track", editor_.timeline().tracks.size());
    const Track& own = editor_.timeline().tracks[track];
    return span_or_null(edit::span_of(own, call.index("item", item_count(own)), editor_.launchables()));
  };
  commands["lanes.begin_box"] = [this](Call&) {
    before_box_ = editor_.selection();
    return Json();
  };
  commands["lanes.cancel_box"] = [this](Call&) {
    need(editor_.select(before_box_));
    return Json();
  };
  commands["lanes.select_box"] = [this](Call& call) {
    const edit::Selection boxed = edit::select_box(
        editor_.score(), editor_.selection().timeline, {call.time("start_ms"), call.time("end_ms")},
        call.index("first_track", any_index), call.index("end_track", any_index), editor_.launchables());
    need(editor_.select(call.flag("adds") ? edit::joined(before_box_, boxed) : boxed));
    return Json();
  };
  // With nothing selected, it starts from "track" and "time_ms".
  commands["lanes.step"] = [this](Call& call) {
    const std::optional<edit::ItemRef> next = stepped_to(call);
    if (!next) return Json();
    caret_ = *next;
    const edit::Selection alone{editor_.selection().timeline, {caret_}};
    need(editor_.select(call.flag("extends") ? edit::joined(editor_.selection(), alone) : alone));
    return Json(Json::Object{{"track", caret_.track}, {"item", caret_.index}});
  };
  commands["lanes.next_marker"] = [this](Call& call) {
    const std::vector<std::size_t>& markers = editor_.selection().markers;
    const auto current = markers.size() == 1 ? std::optional(markers[0]) : std::nullopt;
    return or_null(next_of(editor_.timeline().markers, &Marker::time, current, call));
  };
  commands["lanes.next_repeat"] = [this](Call& call) {
    return or_null(next_of(editor_.timeline().repeats, &Repeat::start, editor_.selection().repeat, call));
  };
}

}  // namespace troupe::studio
