#pragma once

#include <string>

#include "edit/draft.hpp"

// Edits of a whole timeline, or of the library. A timeline's index must exist.

namespace troupe::edit {

/// Launches an effect or timeline, on the track that launches only that, or else on a new one.
ItemRef add_launch(Draft& draft, std::size_t timeline, const std::string& name, Time time);

/// A key at `time` with the values that `curve` has there, and `before_first` for a channel that has none
/// yet.
Key key_on(const Curve& curve, Time time, double before_first);

/// Replaces a repeat, or with an index past the last, adds it. Fails if it would partly overlap another, or
/// nest too deep.
[[nodiscard]] Result<void> set_repeat(Draft& draft, std::size_t timeline, std::size_t index,
                                      const Repeat& repeat);

/// Moves all that comes later, on every track and on the time bar.
void open_gap(Draft& draft, std::size_t timeline, Span gap);

/// Of an effect or timeline. Its launches follow, as does a track that was named after it.
void rename(Draft& draft, std::string_view name, const std::string& new_name);
/// It plays as it did.
void rename(Effect& effect, const std::string& new_name);
/// Its launches go too, as does a track that this empties.
void remove_named(Draft& draft, std::string_view name);

}  // namespace troupe::edit
