#pragma once

#include <string>

#include "troupe/score/score.hpp"

// Steps that everything which makes touch shares.

namespace troupe::haptics {

/// Puts `contour` in the library, and launches it at the start of the last timeline, from a track of its own.
void add_contour(Contour contour, const std::string& track, Score& score);

/// One timeline that plays `contour` beside the sound that it was made from, unless that has no path.
Score score_of_sound(Contour contour, const std::string& name, const Media& sound, Report& report);

/// Moves the first timeline's launches that are past the limit into timelines of 15 minutes each, which it
/// launches. It must have no repeats.
void divide_long_timeline(Score& score);

}  // namespace troupe::haptics
