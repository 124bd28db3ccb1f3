#pragma once

#include "edit/draft.hpp"

// Edits of a selection. Each costs in proportion to that, and a drag stops at the edge of what is allowed.
// Each fails if the selection does not pass `check`.

namespace troupe::edit {

/// All of it by the same amount.
[[nodiscard]] Result<void> shift(Draft& draft, const Selection& selection, Time by);

/// Shifts it to begin at `start`. Unlike a drag, it fails if that is not allowed.
[[nodiscard]] Result<void> place(Draft& draft, const Selection& selection, Time start);

/// Scales its times about `pivot`, and its lengths with them. Fails if a time would leave its range.
[[nodiscard]] Result<void> stretch(Draft& draft, const Selection& selection, Time pivot, double factor);

/// Lengthens each item that has a length, and gives a launch an override. What is endless stays so.
[[nodiscard]] Result<void> lengthen(Draft& draft, const Selection& selection, Time by);

/// Likewise for each launch's magnitude.
[[nodiscard]] Result<void> strengthen(Draft& draft, const Selection& selection, double by);

/// Each sets one override of every launch that can have it, or with no value clears it. They fail if the
/// value is out of range.
[[nodiscard]] Result<void> override_duration(Draft& draft, const Selection& selection,
                                             std::optional<Time> duration);
[[nodiscard]] Result<void> override_magnitude(Draft& draft, const Selection& selection,
                                              std::optional<double> magnitude);
[[nodiscard]] Result<void> override_period(Draft& draft, const Selection& selection,
                                           std::optional<Time> period);

/// A track stays when it is empty, unless it is a media file's.
[[nodiscard]] Result<void> remove(Draft& draft, const Selection& selection);

}  // namespace troupe::edit
