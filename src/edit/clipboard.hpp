#pragma once

#include "edit/draft.hpp"

// What is copied is a score, so it can be saved as text and pasted into any other.

namespace troupe::edit {

/// Its first timeline holds the selection, from time 0. The rest is all that this launches.
[[nodiscard]] Result<Score> copy(const Score& score, const Selection& selection);

/// Adds the first timeline of `copied` at `time`, and selects it. An item goes on the track of the same name
/// and kind, or else on a new one. What it launches is shared with the score, unless the score's own of that
/// name differs: it is then added under another name.
[[nodiscard]] Result<Selection> paste(Draft& draft, std::size_t timeline, Score copied, Time time);

/// Adds all the effects and timelines of `other`, by the same rule, and shows the first of those timelines.
[[nodiscard]] Result<void> merge(Draft& draft, Score other);

}  // namespace troupe::edit
