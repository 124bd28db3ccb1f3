#pragma once

#include "edit/draft.hpp"

// Edits of a selection that take along what follows it: the items, markers and repeats, on any track, that
// start at or after its end. A repeat around it grows or shrinks. Each fails if the selection does not pass
// `check`, or if repeats would come to overlap.

namespace troupe::edit {

[[nodiscard]] Result<void> ripple_shift(Draft& draft, const Selection& selection, Time by);

/// What follows comes earlier by the selection's length.
[[nodiscard]] Result<void> ripple_remove(Draft& draft, const Selection& selection);

/// As `paste`, into a gap as long as what was copied.
[[nodiscard]] Result<Selection> ripple_paste(Draft& draft, std::size_t timeline, Score copied, Time time);

}  // namespace troupe::edit
