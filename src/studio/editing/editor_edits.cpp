#include "studio/editing/editor_edits.hpp"

#include <cmath>

#include "edit/clipboard.hpp"
#include "edit/item_edits.hpp"
#include "edit/library_edits.hpp"
#include "edit/ripple.hpp"
#include "edit/timeline_edits.hpp"
#include "formats/troupe/document.hpp"
#include "score/file_paths.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::studio {
namespace {

using edit::Draft;

std::size_t shown(const Draft& draft) {
  return draft.selection().timeline;
}

std::size_t track_in(const Draft& draft, const Call& call) {
  return call.index("track", draft.timeline().tracks.size());
}

std::int64_t count_in(const Call& call) {
  const double* count = call.json("count").number();
  if (count == nullptr || *count < 0 || *count != std::floor(*count))
    refuse("a repeat's count must be a whole number", "a count of 1 plays the span twice");
  constexpr double greatest_exact = 9e15;
  return static_cast<std::int64_t>(std::min(*count, greatest_exact));
}

/// For an edit that fails only by refusing.
template <class Change>
Editor::Edit plainly(Change change) {
  return [change](Draft& draft, Call& call) {
    change(draft, call);
    return Result<void>();
  };
}

void offer_selection_edits(Editor& editor) {
  editor.offer("shift", [](Draft& draft, Call& call) {
    return edit::shift(draft, draft.selection(), call.time("by_ms"));
  });
  editor.offer("stretch", [](Draft& draft, Call& call) {
    return edit::stretch(draft, draft.selection(), call.time("pivot_ms"), call.number("factor"));
  });
  editor.offer("lengthen", [](Draft& draft, Call& call) {
    return edit::lengthen(draft, draft.selection(), call.time("by_ms"));
  });
  editor.offer("strengthen", [](Draft& draft, Call& call) {
    return edit::strengthen(draft, draft.selection(), call.number("by"));
  });
  editor.offer("remove", [](Draft& draft, Call&) { return edit::remove(draft, draft.selection()); });
  editor.offer("ripple_shift", [](Draft& draft, Call& call) {
    return edit::ripple_shift(draft, draft.selection(), call.time("by_ms"));
  });
  editor.offer("ripple_remove",
               [](Draft& draft, Call&) { return edit::ripple_remove(draft, draft.selection()); });
  // What is copied has paths from the opened folder, so that it works in any score. "path" is this one's.
  editor.offer("paste", plainly([](Draft& draft, Call& call) {
                 Score copied = need(read_score(call.text("text"), call.report)).score;
                 move_paths(copied, {}, call.text("path"));
                 const auto paste = call.flag("ripple") ? edit::ripple_paste : edit::paste;
                 draft.select(need(paste(draft, shown(draft), std::move(copied), call.time("time_ms"))));
               }));
}

void offer_item_edits(Editor& editor) {
  editor.offer(
      "add_launch", plainly([](Draft& draft, Call& call) {
        const std::size_t timeline =
            call.has("timeline") ? call.index("timeline", draft.score().timelines.size()) : shown(draft);
        draft.select(
            {timeline, {edit::add_launch(draft, timeline, call.text("effect"), call.time("time_ms"))}});
      }));
  editor.offer(
      "add_item", plainly([](Draft& draft, Call& call) {
        draft.select(
            {shown(draft),
             {need(edit::add_item(draft, shown(draft), track_in(draft, call), call.time("time_ms")))}});
      }));
}

void offer_time_bar_edits(Editor& editor) {
  editor.offer("add_marker", plainly([](Draft& draft, Call& call) {
                 std::vector<Marker>& markers = draft.time_bar(shown(draft)).markers;
                 markers.push_back({call.time("time_ms"), call.text("name")});
                 draft.select({.timeline = shown(draft), .markers = {markers.size() - 1}});
               }));
  editor.offer("set_repeat", [](Draft& draft, Call& call) {
    const std::vector<Repeat>& repeats = draft.timeline().repeats;
    const std::size_t index = call.has("repeat") ? call.index("repeat", repeats.size()) : repeats.size();
    Repeat repeat = index < repeats.size() ? repeats[index] : Repeat();
    if (call.has("start_ms")) repeat.start = call.time("start_ms");
    if (call.has("end_ms")) repeat.end = call.time("end_ms");
    if (call.has("count")) repeat.count = count_in(call);
    draft.select({.timeline = shown(draft), .repeat = index});
    return edit::set_repeat(draft, shown(draft), index, repeat);
  });
  editor.offer("rename_marker", [](Draft& draft, Call& call) {
    std::vector<Marker>& markers = draft.time_bar(shown(draft)).markers;
    markers[call.index("marker", markers.size())].name = call.text("name");
    return Result<void>();
  });
  editor.offer("set_end", [](Draft& draft, Call& call) {
    draft.time_bar(shown(draft)).end = call.has("end_ms") ? std::optional(call.time("end_ms")) : std::nullopt;
    return Result<void>();
  });
}

void offer_track_edits(Editor& editor) {
  editor.offer("add_track", plainly([](Draft& draft, Call& call) {
                 Track track = need(troupe_file::read_track(call.json("record"), call.report));
                 draft.timeline(shown(draft)).tracks.push_back(std::move(track));
               }));
  editor.offer("remove_track", plainly([](Draft& draft, Call& call) {
                 const auto index = static_cast<std::ptrdiff_t>(track_in(draft, call));
                 std::vector<Track>& tracks = draft.timeline(shown(draft)).tracks;
                 tracks.erase(tracks.begin() + index);
                 draft.select({shown(draft)});
               }));
  editor.offer("move_track", plainly([](Draft& draft, Call& call) {
                 const auto from = static_cast<std::ptrdiff_t>(track_in(draft, call));
                 std::vector<Track>& tracks = draft.timeline(shown(draft)).tracks;
                 const auto to = static_cast<std::ptrdiff_t>(call.index("to", tracks.size()));
                 Track moved = std::move(tracks.begin()[from]);
                 tracks.erase(tracks.begin() + from);
                 tracks.insert(tracks.begin() + to, std::move(moved));
                 draft.select({shown(draft)});
               }));
  editor.offer("set_track", plainly([](Draft& draft, Call& call) {
                 Track& track = draft.track(shown(draft), track_in(draft, call));
                 if (call.has("name")) track.name = call.text("name");
                 if (call.has("mute")) track.mute = call.flag("mute");
                 if (call.has("solo")) track.solo = call.flag("solo");
               }));
  // The index belongs to the effects that the track launches, so it changes wherever they are used.
  editor.offer("set_actuator", plainly([](Draft& draft, Call& call) {
                 const std::vector<std::string> names =
                     edit::launched_by(draft.timeline().tracks[track_in(draft, call)]);
                 for (Effect& effect : draft.effects()) {
                   auto* haptic = std::get_if<Haptic>(&effect.shape);
                   if (haptic != nullptr && std::find(names.begin(), names.end(), effect.name) != names.end())
                     haptic->actuator = static_cast<int>(call.index("actuator", haptics::actuator_count));
                 }
               }));
}

void offer_library_edits(Editor& editor) {
  editor.offer("add_effect", [](Draft& draft, Call& call) {
    return edit::add_effect(draft, call.text("kind"),
                            call.has("subject") ? call.text("subject") : std::string());
  });
  editor.offer("add_timeline", plainly([](Draft& draft, Call&) { edit::add_timeline(draft, "timeline"); }));
  editor.offer("duplicate",
               plainly([](Draft& draft, Call& call) { edit::duplicate(draft, call.text("name")); }));
  editor.offer("rename", plainly([](Draft& draft, Call& call) {
                 edit::rename(draft, call.text("name"), call.text("to"));
               }));
  editor.offer(
      "remove_named", plainly([](Draft& draft, Call& call) {
        const std::string was_shown = draft.timeline().name;
        edit::remove_named(draft, call.text("name"));
        const Timeline* still = find_timeline(draft.score(), was_shown);
        draft.select(
            {still != nullptr ? static_cast<std::size_t>(still - draft.score().timelines.data()) : 0});
      }));
}

}  // namespace

void offer_edits(Editor& editor) {
  offer_selection_edits(editor);
  offer_item_edits(editor);
  offer_time_bar_edits(editor);
  offer_track_edits(editor);
  offer_library_edits(editor);
}

}  // namespace troupe::studio
