#include "edit/stepping.hpp"

#include <cstdlib>
#include <utility>

#include "edit/items.hpp"

namespace troupe::edit {
namespace {

/// Its place in playing order.
std::pair<Time, std::size_t> rank_of(const Track& track, std::size_t index) {
  return {visit_item(track, index, [](const auto& item) { return item.time; }), index};
}

std::optional<ItemRef> next_along(ItemRef item, bool is_later, const Track& track) {
  const auto precedes = [&](std::size_t a, std::size_t b) {
    return is_later ? rank_of(track, a) < rank_of(track, b) : rank_of(track, b) < rank_of(track, a);
  };
  std::optional<ItemRef> next;
  for (std::size_t index = 0, count = item_count(track); index < count; ++index) {
    if (precedes(item.index, index) && (!next || precedes(index, next->index))) next = {item.track, index};
  }
  return next;
}

}  // namespace

std::optional<std::size_t> nearest_item(const Track& track, Time time) {
  const auto distance = [&](std::size_t index) { return std::abs((rank_of(track, index).first - time).us); };
  std::optional<std::size_t> nearest;
  for (std::size_t index = 0, count = item_count(track); index < count; ++index) {
    if (!nearest || distance(index) <= distance(*nearest)) nearest = index;
  }
  return nearest;
}

std::optional<ItemRef> neighbour_of(ItemRef item, Direction direction, const Timeline& timeline) {
  const Track& own = timeline.tracks[item.track];
  if (direction == Direction::earlier || direction == Direction::later)
    return next_along(item, direction == Direction::later, own);
  const Time time = rank_of(own, item.index).first;
  const std::ptrdiff_t step = direction == Direction::down ? 1 : -1;
  for (auto track = static_cast<std::ptrdiff_t>(item.track) + step;
       track >= 0 && track < std::ssize(timeline.tracks); track += step) {
    if (const auto index = nearest_item(timeline.tracks.begin()[track], time))
      return ItemRef{static_cast<std::size_t>(track), *index};
  }
  return std::nullopt;
}

ItemRef outermost(const Selection& selection, Direction direction, const Timeline& timeline) {
  if (direction == Direction::up) return selection.items.front();
  if (direction == Direction::down) return selection.items.back();
  const auto ends =
      std::minmax_element(selection.items.begin(), selection.items.end(), [&](ItemRef a, ItemRef b) {
        return rank_of(timeline.tracks[a.track], a.index) < rank_of(timeline.tracks[b.track], b.index);
      });
  return direction == Direction::earlier ? *ends.first : *ends.second;
}

}  // namespace troupe::edit
