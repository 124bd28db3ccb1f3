#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "troupe/base/json.hpp"

// A reader sorts a file's items into tracks. These let its writer put them back in the file's order.

namespace troupe::touch {

/// `places` has, for each item in the order that the writer makes them, its place in the file. Null if that
/// is the same.
inline Json order_of(const std::vector<std::size_t>& places) {
  return std::is_sorted(places.begin(), places.end()) ? Json()
                                                      : Json(Json::Array(places.begin(), places.end()));
}

/// Leaves them as they are if items were added or removed since.
template <class Item>
void restore_order(std::vector<Item>& items, const Json* order) {
  const Json::Array* places = order != nullptr ? order->array() : nullptr;
  if (places == nullptr || places->size() != items.size()) return;
  const auto place_of = [&](std::size_t i) {
    return (*places)[i].number() != nullptr ? *(*places)[i].number() : 0;
  };
  std::vector<std::size_t> indexes(items.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  std::stable_sort(indexes.begin(), indexes.end(),
                   [&](std::size_t a, std::size_t b) { return place_of(a) < place_of(b); });
  std::vector<Item> ordered;
  ordered.reserve(items.size());
  for (const std::size_t index : indexes) ordered.push_back(std::move(items[index]));
  items = std::move(ordered);
}

}  // namespace troupe::touch
