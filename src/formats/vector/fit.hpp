#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "formats/vector/lane.hpp"
#include "formats/vector/losses.hpp"
#include "troupe/formats/common/options.hpp"

// Reshapes what a timeline plays into lanes that the robot accepts and of which it skips nothing. Every key
// falls on a tick, but for a sprite key that is never shown.

namespace troupe::vector {

struct Fitting {
  Profile profile = Profile::full;
  Time end;             ///< Where the timeline stops playing.
  bool is_cut = false;  ///< The end was asked for, so nothing may run on past it.
  const ExportOptions& options;
  Losses& losses;

  /// The tick for something that happens at `time`: where the firmware profile already plays it, or else the
  /// nearest.
  [[nodiscard]] Time tick_for(Time time) const;
  /// `tick_for`, with a loss of `kind` if that is another time.
  [[nodiscard]] Time move_to_tick(Kind kind, Time time) const;
};

/// The lane that a curve over this channel belongs to, if the robot has one.
std::optional<Kind> kind_of_channel(std::string_view channel);

/// Plays the first timeline of `score`, and gives a lane for each kind that its curves and effects drive,
/// other than those in `skipped`.
[[nodiscard]] Result<std::vector<Lane>> sample_curves(Score score, const std::set<Kind>& skipped,
                                                      const Fitting& fitting);

/// Each takes a sorted lane. The first is for the head, the lift, the body and turns.
void fit_motion(Lane& lane, const Fitting& fitting);
void fit_instants(Lane& records_or_events, const Fitting& fitting);
void fit_sounds(Lane& lane, const Fitting& fitting);
void fit_pictures(Lane& sprites, Lane& flipbooks, const Fitting& fitting);

}  // namespace troupe::vector
