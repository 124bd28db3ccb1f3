#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edit/draft.hpp"

// Edits that make new things, each with values that can be seen or felt at once. A name that is taken gets a
// number.

namespace troupe::edit {

/// `kind` is a haptic kind, or the type of any other effect, as a file spells it. `subject` is the channel of
/// a wave or curve, or the emote.
[[nodiscard]] Result<void> add_effect(Draft& draft, std::string_view kind, const std::string& subject);
/// It is then the one that is shown.
void add_timeline(Draft& draft, const std::string& name);
/// Of an effect or timeline.
void duplicate(Draft& draft, const std::string& name);

/// An item of the track's own type, like the one before it if there is one. Fails on a media track, and on a
/// launch track that launches nothing yet.
[[nodiscard]] Result<ItemRef> add_item(Draft& draft, std::size_t timeline, std::size_t track, Time time);

/// Each name once, in the order first launched. An empty launch track stands for what has its name.
std::vector<std::string> launched_by(const Track& track);

}  // namespace troupe::edit
