#include "edit/item_edits.hpp"
#include "edit/timeline_edits.hpp"
#include "formats/troupe/waveforms.hpp"
#include "haptics/ranges.hpp"
#include "studio/editing/inspector.hpp"
#include "studio/editing/score_forms.hpp"

namespace troupe::studio {
namespace {

using edit::Draft;

template <class Value>
std::optional<Value> value_of(const FormChange& change) {
  std::optional<Value> value;
  if (!change.value->is_null()) change.read(*change.path[0].string(), value.emplace());
  return value;
}

Result<void> set_on_items(Draft& draft, const FormChange& change) {
  const edit::Selection& selection = draft.selection();
  const std::vector<Track>& tracks = draft.score().timelines[selection.timeline].tracks;
  const Track::Content& first = tracks[selection.items[0].track].content;
  if (change.leads_to("time_ms"))
    return edit::place(draft, selection, value_of<Time>(change).value_or(Time{}));
  if (std::holds_alternative<Launches>(first)) {
    if (change.leads_to("duration_ms"))
      return edit::override_duration(draft, selection, value_of<Time>(change));
    if (change.leads_to("magnitude"))
      return edit::override_magnitude(draft, selection, value_of<double>(change));
    if (change.leads_to("period_ms")) return edit::override_period(draft, selection, value_of<Time>(change));
  }
  for (const edit::ItemRef place : selection.items) {
    if (tracks[place.track].content.index() != first.index()) continue;
    ScoreFormSetter setter;
    setter.change = change;
    setter.channels = channels_on(tracks[place.track]);
    draft.change_item(selection.timeline, place, [&](auto& item) { setter.visit(item); });
  }
  return {};
}

/// Empty if nothing would be clamped.
std::string range_broken_by(const Effect& effect) {
  Report report;
  haptics::check_ranges({{effect}}, report);
  return report.items.empty() ? std::string() : report.items[0].remedy;
}

/// The call's bytes, if it has any, are the file of a waveform.
void set_on_effect(Draft& draft, const FormChange& change, Call& call) {
  const std::size_t index = effect_in(draft.score(), call);
  Score alone{{draft.score().effects[index]}};
  ScoreFormSetter::apply(change, alone.effects[0]);
  // A file may hold such a value, but none is typed.
  if (const std::string range = range_broken_by(alone.effects[0]);
      !range.empty() && range_broken_by(draft.score().effects[index]).empty())
    refuse("that is out of range", range);
  if (!call.bytes.empty())
    troupe_file::load_waveforms(
        alone, [&](std::string_view) { return std::string(call.bytes); }, call.report);
  draft.effects()[index] = std::move(alone.effects[0]);
}

}  // namespace

Result<void> set_member(Draft& draft, Call& call) {
  const FormChange change = FormChange::in(call);
  const edit::Selection& selection = draft.selection();
  const Timeline& timeline = draft.score().timelines[selection.timeline];
  if (!selection.items.empty()) return set_on_items(draft, change);
  if (selection.repeat) {
    Repeat repeat = timeline.repeats[*selection.repeat];
    ScoreFormSetter::apply(change, repeat);
    return edit::set_repeat(draft, selection.timeline, *selection.repeat, repeat);
  }
  if (!selection.markers.empty()) {
    ScoreFormSetter::apply(change, draft.time_bar(selection.timeline).markers[selection.markers[0]]);
  } else if (call.has("track")) {
    ScoreFormSetter::apply(change,
                           draft.track(selection.timeline, call.index("track", timeline.tracks.size())));
  } else if (change.leads_to("name")) {
    edit::rename(draft, call.has("effect") ? call.text("effect") : timeline.name,
                 value_of<std::string>(change).value_or(""));
  } else if (call.has("effect")) {
    set_on_effect(draft, change, call);
  } else {
    ScoreFormSetter::apply(change, draft.timeline(selection.timeline));
  }
  return {};
}

}  // namespace troupe::studio
