#include "studio/editing/editor_outline.hpp"

#include "calls/call.hpp"
#include "edit/library_edits.hpp"
#include "formats/troupe/members.hpp"

namespace troupe::studio {
namespace {

template <class Record, class Describe>
Json::Array each(const std::vector<Record>& records, const Describe& describe) {
  Json::Array described;
  described.reserve(records.size());
  for (const Record& record : records) described.emplace_back(describe(record));
  return described;
}

Json text_or_null(const std::string* text) {
  return text != nullptr ? Json(*text) : Json();
}

Json::Object describe(const Effect& effect, const edit::Launchables& launchables) {
  const auto* haptic = std::get_if<Haptic>(&effect.shape);
  return {{"name", effect.name},
          {"kind", haptic != nullptr ? words_of<Haptic::Kind>[haptic->kind.index()]
                                     : words_of<decltype(Effect::shape)>[effect.shape.index()]},
          {"actuator", haptic != nullptr ? Json(haptic->actuator) : Json()},
          {"length_ms", to_json(launchables[effect.name].length)}};
}

Json::Object describe(const Track& track) {
  Json::Object described{{"name", track.name},
                         {"type", words_of<Track::Content>[track.content.index()]},
                         {"mute", track.mute},
                         {"solo", track.solo},
                         {"count", item_count(track)}};
  if (const auto* curve = std::get_if<Curve>(&track.content))
    set(described, "channels", RecordWriter::encode(curve->channels));
  if (const auto* moves = std::get_if<Moves>(&track.content))
    set(described, "motor", RecordWriter::encode(moves->motor));
  if (const auto* media = std::get_if<Media>(&track.content)) set(described, "path", media->path);
  if (std::holds_alternative<Launches>(track.content))
    set(described, "launches", RecordWriter::encode(edit::launched_by(track)));
  return described;
}

}  // namespace

Json outline_of(const edit::Document& document) {
  const Score& score = document.score();
  const edit::Launchables& launchables = document.launchables();
  const Timeline& shown = score.timelines[document.selection().timeline];
  const auto timeline = [&](const Timeline& own) {
    return Json::Object{{"name", own.name}, {"length_ms", to_json(launchables[own.name].length)}};
  };
  return Json::Object{
      {"effects", each(score.effects, [&](const Effect& effect) { return describe(effect, launchables); })},
      {"timelines", each(score.timelines, timeline)},
      {"shown", document.selection().timeline},
      {"is_robot_clip", shown.profile == Profile::firmware},
      {"tracks", each(shown.tracks, [](const Track& track) { return describe(track); })},
      {"undo", text_or_null(document.undo_label())},
      {"redo", text_or_null(document.redo_label())},
      {"saved", document.is_saved()}};
}

Json selection_of(const edit::Document& document) {
  const edit::Selection& selection = document.selection();
  const std::optional<edit::Span> span = edit::span_of(selection, document.score(), document.launchables());
  Json::Array tracks;
  for (const edit::ItemRef item : selection.items) {
    if (tracks.empty() || tracks.back() != Json(item.track)) tracks.emplace_back(item.track);
  }
  return Json::Object{{"items", selection.items.size()},
                      {"markers", selection.markers.size()},
                      {"repeat", or_null(selection.repeat)},
                      {"tracks", std::move(tracks)},
                      {"start_ms", span ? to_json(span->start) : Json()},
                      {"end_ms", span ? to_json(span->end) : Json()}};
}

}  // namespace troupe::studio
