#include "formats/gltf/export_take.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/listing.hpp"
#include "base/text.hpp"
#include "formats/gltf/animation.hpp"
#include "formats/gltf/key_reducer.hpp"
#include "player/clip_data.hpp"
#include "player/touch_channels.hpp"
#include "score/place.hpp"
#include "score/playable.hpp"
#include "score/visit.hpp"
#include "score/waits.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::gltf {
namespace {

/// What the track holds, if an animation cannot.
std::string_view unheld_items(const Track& track) {
  using Words = std::string_view;
  return std::visit(Overloaded{[](const Curve&) { return Words(); },                 //
                               [](const Launches&) { return Words(); },              //
                               [](const Signals&) { return Words("events"); },       //
                               [](const Sounds&) { return Words("sounds"); },        //
                               [](const Media&) { return Words("a media file"); },   //
                               [](const Sprites&) { return Words("sprites"); },      //
                               [](const Flipbooks&) { return Words("flipbooks"); },  //
                               [](const auto&) { return Words("a robot's moves"); }},
                    track.content);
}

void report_losses(const Timeline& timeline, Report& report) {
  for (const Track* track : playing_tracks(timeline)) {
    const std::string_view items = unheld_items(*track);
    if (items.empty() || item_count(*track) == 0) continue;
    const std::string place = place_of(timeline.name, track->name);
    report.warn(place, fmt::format("glTF cannot hold {}, so this track is left out", items));
    const auto* signals = std::get_if<Signals>(&track->content);
    const auto waits = [](const Signal& signal) { return signal.waits; };
    if (signals != nullptr && std::any_of(signals->items.begin(), signals->items.end(), waits))
      report.note(place, "each of its waits is released at once");
  }
  if (!timeline.markers.empty())
    report.warn(place_of(timeline.name), "glTF cannot hold markers, so they are left out");
}

}  // namespace

std::vector<std::string> chosen_timelines(const Score& score, const ExportOptions& options) {
  if (!options.only_clip.empty()) return {options.only_clip};
  std::vector<std::string> names;
  names.reserve(score.timelines.size());
  for (const Timeline& timeline : score.timelines) names.push_back(timeline.name);
  return names;
}

Result<Take> prepare_take(const Score& score, std::string_view timeline, const ExportOptions& options,
                          Report& report) {
  Result<Score> part = playable_part(score, timeline);
  if (!part) return failure(part.error());
  for (const Timeline& played : part->timelines) {
    // Any other is reported when its own turn comes.
    if (played.name == timeline || !options.only_clip.empty()) report_losses(played, report);
  }
  remove_waits(*part);
  Result<Clip> clip = bake(*part, timeline, {.sequence_lengths = options.sequence_lengths});
  if (!clip) return failure(clip.error());
  if (clip->data().actuators != 0)
    report.warn(place_of(timeline), "glTF cannot hold touch, so that is left out");
  const Result<Time> length = finite_length(timeline, clip->duration(), options.until);
  if (!length) return failure(length.error());
  return Take{std::move(*part), std::move(*clip), std::max(*length, Time{})};
}

Performer playing(Performer performer, const Take& take) {
  [[maybe_unused]] const Result<void> played = performer.play(Binding(take.clip, performer.body()));
  assert(played && "the clip was bound to this body");
  return performer;
}

void warn_of_channels(const Take& take, std::string_view why, std::span<const std::string> channels,
                      Report& report) {
  std::vector<std::string> lost;  // Touch has been told of.
  std::remove_copy_if(channels.begin(), channels.end(), std::back_inserter(lost),
                      [](const std::string& name) { return haptics::channel_named(name).has_value(); });
  if (lost.empty()) return;
  report.warn(place_of(take.clip.name()),
              fmt::format("{} {}, so {} left out", why, first_few(lost, "and", in_quotes),
                          lost.size() == 1 ? "it is" : "they are"));
}

void warn_of_host_components(const Character& character, Report& report) {
  for (const Expression& expression : character.sheet().expressions) {
    for (const ExpressionComponent& component : expression.components) {
      if (!std::holds_alternative<EventControl>(component.control) &&
          !std::holds_alternative<ParameterControl>(component.control))
        continue;
      return report.warn("expression " + in_quotes(expression.name),
                         "glTF cannot hold a character's events or parameters, so they are left out");
    }
  }
}

void note_accuracy(Time length, Report& report) {
  report.note("", fmt::format("the keys follow the performance within {}, and come at most {} early",
                              error::in_words(), to_string(time_error(length) + 1_us)));
}

}  // namespace troupe::gltf
