#pragma once

#include <type_traits>

#include "score/visit.hpp"

// What items of every kind have in common.

namespace troupe::edit {

/// Calls `visit` with one item of a track, which may be const.
template <class SomeTrack, class Visit>
decltype(auto) visit_item(SomeTrack& track, std::size_t index, const Visit& visit) {
  return std::visit(
      [&](auto& content) -> decltype(auto) {
        if constexpr (requires { content.items; }) {
          return visit(content.items[index]);
        } else {
          return visit(content);
        }
      },
      track.content);
}

/// The member that says how long it lasts, or null. A launch's length may be its effect's, so it has none.
template <class Item>
auto* length_in(Item& item) {
  using Plain = std::remove_const_t<Item>;
  using Length = std::conditional_t<std::is_const_v<Item>, const Time, Time>;
  if constexpr (std::is_same_v<Plain, Key>) {
    return &item.hold;
  } else if constexpr (!std::is_same_v<Plain, Launch> && requires { item.duration; }) {
    return &item.duration;
  } else {
    return static_cast<Length*>(nullptr);
  }
}

/// Removes the items whose index `is_unwanted`. A media track is left to the caller.
template <class IsUnwanted>
void erase_items(Track& track, const IsUnwanted& is_unwanted) {
  std::visit(Overloaded{[](Media&) {},
                        [&](auto& content) {
                          auto all = std::move(content.items);
                          content.items.clear();
                          for (std::size_t i = 0; i < all.size(); ++i) {
                            if (!is_unwanted(i)) content.items.push_back(std::move(all[i]));
                          }
                        }},
             track.content);
}

}  // namespace troupe::edit
