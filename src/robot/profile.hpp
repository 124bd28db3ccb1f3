#pragma once

#include <span>

#include "player/clip_data.hpp"
#include "troupe/robot/sequence_lengths.hpp"
#include "troupe/score/score.hpp"

namespace troupe::robot {

/// Rewrites a score that `playable_part` returned, so that playing it as written does what `profile` says.
/// The player then needs to know of neither reading. It must be valid, and `lengths` are how long its
/// timelines play as they stand.
void apply_profile(Score& score, std::span<const Time> lengths, Profile profile,
                   const SequenceLengths& sequence_lengths);

/// Adds what a score cannot say to the clip that was packed from it, once that has its profile.
void finish_profile(Clip::Data& clip, const SequenceLengths& sequence_lengths);

}  // namespace troupe::robot
