#pragma once

#include "edit/selection.hpp"

// Finding one item from another, as the arrow keys do.

namespace troupe::edit {

enum class Direction { earlier, later, up, down };

/// The index of the item whose start is nearest to `time`. Empty if the track is.
std::optional<std::size_t> nearest_item(const Track& track, Time time);

/// The next in playing order on its track, or the nearest on the next track that has any. Empty at the edge.
std::optional<ItemRef> neighbour_of(ItemRef item, Direction direction, const Timeline& timeline);

/// Of the selected items, the one that lies furthest in `direction`. There must be one.
ItemRef outermost(const Selection& selection, Direction direction, const Timeline& timeline);

}  // namespace troupe::edit
