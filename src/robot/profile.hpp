#pragma once

#include "troupe/robot/sequence_lengths.hpp"
#include "troupe/score/score.hpp"

namespace troupe::robot {

/// Rewrites a timeline so that playing it as written does what `profile` says. The player then needs to know
/// of neither reading. The timeline must be valid, with sorted tracks, and `length` is how long it plays as
/// it stands.
void apply_profile(Timeline& timeline, Time length, Profile profile, const SequenceLengths& sequence_lengths);

}  // namespace troupe::robot
