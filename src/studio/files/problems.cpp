#include "studio/files/problems.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cast/suiting.hpp"
#include "score/locate.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"
#include "studio/files/exporting_cast.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::studio {
namespace {

void find_missing_files(const Score& score, const std::string& path, const Shelf& shelf, const Assets& assets,
                        Report& report) {
  std::set<std::string_view> sought = {SpriteKey::clear_asset, SpriteKey::empty_asset};
  for (const Timeline& timeline : score.timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      const auto look_for_sprite = [&](std::string_view name, Time time) {
        if (!sought.insert(name).second || assets.sequence_lengths()(name)) return;
        report.warn(place_of(timeline.name, track->name, time),
                    "the sprite " + in_quotes(name) + " was not found, so a placeholder shows",
                    "put it in a folder named \"sprites\", beside or above the score");
      };
      const auto look_for_media = [&](const Media& media) {
        if (shelf.exists(paths::beside(path, media.path))) return;
        report.warn(place_of(timeline.name, track->name, media.time),
                    "its file " + in_quotes(media.path) + " is missing");
      };
      for_each_item(*track,
                    Overloaded{[&](const SpriteKey& key) { look_for_sprite(key.asset, key.time); },
                               [&](const Flipbook& book) { look_for_sprite(book.sequence, book.time); },
                               look_for_media, [](const auto&) {}});
    }
  }
}

void check_playing(const Editor& editor, const Character& character, Report& report) {
  check(editor.score(), report);
  if (const auto clip = bake(editor.score(), editor.timeline().name))
    warn_of_missing_channels(*clip, character.including({&*clip, 1}), report);
}

void check_for(const std::string& target, const Score& score, StageCast cast, Call& call) {
  const ExportOptions options = need(cast.options_for(target, score, call.text("source"), call.report));
  need(check_for_target(need(write_score(score, "troupe", {}, call.report)), target, options, call.report));
}

edit::Selection selection_at(const Location& location) {
  edit::Selection selection{*location.timeline};
  if (location.item) selection.items = {{*location.track, *location.item}};
  if (location.marker) selection.markers = {*location.marker};
  selection.repeat = location.repeat;
  return selection;
}

}  // namespace

Problems::Problems(Commands& commands, const Shelf& shelf, Editor& editor, const Assets& assets,
                   const Casting& casting) {
  commands["problems.targets"] = [](Call&) {
    const std::vector<std::string_view> names = targets();
    return Json(Json::Array(names.begin(), names.end()));
  };
  // The findings are the report, the gravest first.
  commands["problems.check"] = [&shelf, &editor, &assets, &casting](Call& call) {
    if (call.has("target")) {
      check_for(call.text("target"), editor.score(), {shelf, assets, casting}, call);
    } else {
      check_playing(editor, casting.character(), call.report);
    }
    find_missing_files(editor.score(), call.text("path"), shelf, assets, call.report);
    std::stable_sort(call.report.items.begin(), call.report.items.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.severity > b.severity; });
    return Json();
  };
  // Selects what a place names, and says what the page has yet to show. Null if the score has no such place.
  commands["problems.go_to"] = [&editor](Call& call) {
    const Location location = locate(editor.score(), call.text("place"));
    if (location.effect) return Json(Json::Object{{"effect", editor.score().effects[*location.effect].name}});
    if (!location.timeline) return Json();
    need(editor.select(selection_at(location)));
    return Json(Json::Object{{"track", location.item ? Json() : or_null(location.track)},
                             {"time_ms", or_null(location.time)}});
  };
}

}  // namespace troupe::studio
