#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "troupe/world/ops.hpp"
#include "world/slots.hpp"

namespace troupe::world {

/// From an entity's id to its slot. Ids are handed out in order and often visited in order, so neighbours
/// share a page, which spares most of a hash table's cache misses.
class SlotIndex {
 public:
  SlotIndex() = default;
  SlotIndex(const SlotIndex&) = delete;
  SlotIndex& operator=(const SlotIndex&) = delete;

  [[nodiscard, gnu::always_inline]] std::optional<Slot> find(EntityId id) const {
    if (last_ == nullptr || last_->first != id >> page_bits) turn_to(id >> page_bits);
    if (last_ == nullptr || (last_->second.used & bit_of(id)) == 0) return std::nullopt;
    return last_->second.slots[id & (page_size - 1)];
  }

  void insert(EntityId id, Slot slot) {
    Page& page = pages_[id >> page_bits];
    page.slots[id & (page_size - 1)] = slot;
    page.used |= bit_of(id);
  }

  void erase(EntityId id) {
    last_ = nullptr;
    if ((pages_.at(id >> page_bits).used &= ~bit_of(id)) == 0) pages_.erase(id >> page_bits);
  }

 private:
  static constexpr int page_bits = 6;
  static constexpr int page_size = 1 << page_bits;

  struct Page {
    std::uint64_t used = 0;
    std::array<Slot, page_size> slots{};
  };

  static std::uint64_t bit_of(EntityId id) { return std::uint64_t{1} << (id & (page_size - 1)); }

  void turn_to(EntityId number) const {
    const auto page = pages_.find(number);
    last_ = page != pages_.end() ? &*page : nullptr;
  }

  std::unordered_map<EntityId, Page> pages_;
  mutable const std::pair<const EntityId, Page>* last_ = nullptr;  // The page that was last looked in.
};

}  // namespace troupe::world
