#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <vector>

#include "edit/launchables.hpp"

namespace troupe::edit {

/// Items stay in the order written, so one that is moved in time keeps its index. A media track is its own
/// item 0.
struct ItemRef {
  std::size_t track = 0;
  std::size_t index = 0;

  friend constexpr auto operator<=>(ItemRef, ItemRef) = default;
};

/// Some of one timeline. Both lists are in order, with no entry twice.
struct Selection {
  std::size_t timeline = 0;
  std::vector<ItemRef> items;
  std::vector<std::size_t> markers;
  std::optional<std::size_t> repeat;  ///< Only one at a time, and with nothing else.

  [[nodiscard]] bool empty() const { return items.empty() && markers.empty(); }
  [[nodiscard]] bool contains(ItemRef item) const;

  bool operator==(const Selection&) const = default;
};

/// Without `part` if it has all of that, and otherwise with it. No repeat stays selected.
Selection toggled(const Selection& selection, const Selection& part);

/// The items and markers of both.
Selection joined(const Selection& selection, const Selection& more);

/// As written. The end may be endless.
struct Span {
  Time start;
  Time end;

  bool operator==(const Span&) const = default;
};

/// Fails if the score lacks anything that the selection names, as it may after an undo.
[[nodiscard]] Result<void> check(const Selection& selection, const Score& score);

Span span_of(const Track& track, std::size_t index, const Launchables& launchables);
/// Of a selection that passes `check`. Empty if it is.
std::optional<Span> span_of(const Selection& selection, const Score& score, const Launchables& launchables);

/// The items that touch `span` on the tracks from `first_track` up to `end_track`.
Selection select_box(const Score& score, std::size_t timeline, Span span, std::size_t first_track,
                     std::size_t end_track, const Launchables& launchables);
/// The markers too.
Selection select_all(const Score& score, std::size_t timeline);

}  // namespace troupe::edit
