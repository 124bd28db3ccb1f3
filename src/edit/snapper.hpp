#pragma once

#include "edit/selection.hpp"

namespace troupe::edit {

struct SnapOptions {
  double frame_rate_hz = 0;  ///< 0 for no frames.
  bool to_items = true;      ///< Their starts and ends.
  bool to_markers = true;    ///< And the edges of repeats.
};

/// Draws a drag to what is near. Make it as the drag begins: each use then costs a binary search.
class Snapper {
 public:
  /// `moving` must pass `check`. Nothing snaps to it.
  Snapper(const Score& score, const Selection& moving, const Launchables& launchables,
          const SnapOptions& options);

  /// The nearest item or marker within `reach`, or else the nearest frame.
  [[nodiscard]] Time snap(Time time, Time reach) const;

  /// A shift of the selection, changed so that its start or its end snaps.
  [[nodiscard]] Time snap_shift(Time by, Time reach) const;

 private:
  /// How far it is to the nearest target, if that is within `reach`.
  [[nodiscard]] std::optional<Time> pull(Time time, Time reach) const;

  double frame_rate_hz_;
  std::optional<Span> moving_;
  std::vector<Time> targets_;
};

}  // namespace troupe::edit
