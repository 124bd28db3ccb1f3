#pragma once

#include <algorithm>
#include <span>
#include <variant>
#include <vector>

#include "troupe/score/score.hpp"

namespace troupe {

/// Joins lambdas into one visitor.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Calls `visit` with each item of `track`, whatever its type. A media track is its own one item.
template <class Visit>
void for_each_item(const Track& track, const Visit& visit) {
  std::visit(Overloaded{[&](const Media& media) { visit(media); },
                        [&](const auto& content) {
                          for (const auto& item : content.items) visit(item);
                        }},
             track.content);
}

/// The launches of `track`; none if it is of another type.
inline std::span<const Launch> launches_of(const Track& track) {
  const auto* launches = std::get_if<Launches>(&track.content);
  return launches != nullptr ? std::span<const Launch>(launches->items) : std::span<const Launch>();
}

/// Into playing order: items that share a time stay as written.
template <class Item>
void sort_by_time(std::vector<Item>& items) {
  const auto earlier = [](const Item& a, const Item& b) { return a.time < b.time; };
  if (!std::is_sorted(items.begin(), items.end(), earlier))
    std::stable_sort(items.begin(), items.end(), earlier);
}

inline void sort_by_time(Track& track) {
  std::visit(Overloaded{[](Media&) {}, [](auto& content) { sort_by_time(content.items); }}, track.content);
}

template <class Item>
std::vector<Time> times_of(const std::vector<Item>& items) {
  std::vector<Time> times;
  times.reserve(items.size());
  for (const Item& item : items) times.push_back(item.time);
  return times;
}

}  // namespace troupe
