#pragma once

#include <set>
#include <string>
#include <vector>

#include "formats/vector/lane.hpp"
#include "formats/vector/trace.hpp"
#include "troupe/formats/common/options.hpp"

// Reshapes what a timeline plays into lanes that the robot accepts and of which it skips nothing. Every key
// falls on a tick, but for a sprite key that is never shown.

namespace troupe::vector {

struct Fitting {
  Profile profile = Profile::full;
  Time end;             ///< Where the timeline stops playing.
  bool is_cut = false;  ///< The end was asked for, so nothing may run on past it.
  const ExportOptions& options;
  Trace& trace;

  /// The tick for something that happens at `time`: where the firmware profile already plays it, or else the
  /// nearest.
  [[nodiscard]] Time tick_for(Time time) const;
  /// `tick_for`, noting the move if that is another time.
  [[nodiscard]] Time move_to_tick(Time time) const;
};

/// What is said of a key that waits for a free tick.
std::string delay_cause(Time delay);

/// Plays the first timeline of `score`, and gives a lane for each kind that its curves and effects drive,
/// other than those in `skipped`.
[[nodiscard]] Result<std::vector<Lane>> sample_curves(Score score, const std::set<Kind>& skipped,
                                                      const Fitting& fitting);

/// Each takes a sorted lane. The first is for the head, the lift, the body and turns.
void fit_motion(Lane& lane, const Fitting& fitting);
void fit_instants(Lane& records_or_events, const Fitting& fitting);
void fit_sounds(Lane& lane, const Fitting& fitting);
void fit_pictures(Lane& sprites, Lane& flipbooks, const Fitting& fitting);

/// The turns that the robot cannot finish in their duration. The lanes are not yet fitted.
void list_late_turns(const Lane& drives, const Lane& records, const Lane& turns, const Fitting& fitting);

/// Flipbooks of unknown length may collide, which fails the clip, so all but the last become sprite keys.
/// `lanes` are those of one clip, fitted and already split.
void separate_unmeasured_flipbooks(std::vector<Lane>& lanes, const robot::SequenceLengths& lengths,
                                   Trace& trace);

}  // namespace troupe::vector
