#include "score/playable.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {

Result<Score> playable_part(const Score& score, std::string_view timeline) {
  Score part = extract_timeline(score, timeline);
  if (part.timelines.empty()) return failure("", "there is no clip named " + in_quotes(timeline));
  for (Timeline& each : part.timelines) {
    for (Track& track : each.tracks) sort_by_time(track);
  }
  for (Effect& effect : part.effects) {
    if (auto* curve = std::get_if<Curve>(&effect.shape)) sort_by_time(curve->items);
  }
  return part;
}

Result<Time> finite_length(std::string_view timeline, Time length, std::optional<Time> until) {
  const Time end = std::min(length, until.value_or(length));
  if (end <= limits::timeline_length) return end;
  return failure(place_of(timeline),
                 end == Time::endless() ? "it never ends" : "it plays for longer than the limit of 24 hours",
                 "say where to stop with --until");
}

tl::unexpected<Diagnostic> too_many_items(std::string_view timeline) {
  return failure(place_of(timeline), fmt::format("unrolled, it passes the limit of {} items", limits::items),
                 "stop it sooner with --until");
}

}  // namespace troupe
