#include "production/baked_lengths.hpp"

#include <algorithm>

#include "robot/profile.hpp"
#include "score/extractor.hpp"
#include "score/rules.hpp"
#include "score/visit.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::production {
namespace {

/// The full profile reads a timeline alike wherever it is launched from, so one pass measures them all.
Result<std::vector<Time>> full_lengths(Score score, std::span<const Time> written,
                                       const robot::SequenceLengths& sequence_lengths) {
  for (Timeline& timeline : score.timelines) {
    for (Track& track : timeline.tracks) sort_by_time(track);
  }
  robot::apply_profile(score, written, Profile::full, sequence_lengths);
  return played_lengths(score);
}

}  // namespace

Result<std::vector<Time>> baked_lengths(const Score& score, const robot::SequenceLengths& sequence_lengths) {
  const auto is_full = [](const Timeline& timeline) { return timeline.profile == Profile::full; };
  auto lengths = played_lengths(score);
  if (lengths && std::any_of(score.timelines.begin(), score.timelines.end(), is_full))
    lengths = full_lengths(score, *lengths, sequence_lengths);
  if (!lengths) return lengths;

  Extractor extractor(score);
  for (std::size_t i = 0; i < score.timelines.size(); ++i) {
    const Timeline& timeline = score.timelines[i];
    if (is_full(timeline)) continue;
    const auto clip =
        bake(extractor.part_for(timeline), timeline.name, {.sequence_lengths = sequence_lengths});
    if (!clip) return failure(clip.error());
    (*lengths)[i] = clip->duration();
  }
  return lengths;
}

}  // namespace troupe::production
