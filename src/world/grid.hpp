#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "world/slots.hpp"
#include "world/standard.hpp"

namespace troupe::world {

/// The spatial index: square cells over the ground, of which only the occupied exist.
class Grid {
 public:
  /// Coordinates lie in the cell itself, so that a search reads memory in order.
  struct Entry {
    Coordinates at;
    Slot slot = 0;
  };

  struct Cell {
    std::vector<Entry> entries;
    std::uint64_t changed_in = 0;  ///< The last round in which one of them was changed in any way.
  };

  explicit Grid(double cell_m) : cells_per_m_(1 / cell_m) {}

  /// Adds it if it is new. Also touches it.
  void put(Slot slot, const Coordinates& at);
  void erase(Slot slot);
  /// Notes a change for `visit`. It need not be in the grid.
  void touch(Slot slot);
  /// Forgets all changes.
  void next_round() { ++round_; }

  /// Null if it is not in the grid.
  [[nodiscard]] const Coordinates* find(Slot slot) const {
    if (slot >= spots_.size() || spots_[slot].cell == nullptr) return nullptr;
    return &spots_[slot].cell->entries[spots_[slot].index].at;
  }

  /// About how many entries a visit would meet.
  [[nodiscard]] double estimate(const Coordinates& center, const Coordinates& reach) const;

  /// Calls `visit` with each entry of the cells that a box touches, or of those among them that changed.
  template <class Visit>
  void visit(const Coordinates& center, const Coordinates& reach, bool only_changed, Visit&& visit) const {
    const auto visit_cell = [&](const Cell& cell) {
      if (only_changed && cell.changed_in != round_) return;
      for (const Entry& entry : cell.entries) visit(entry);
    };
    const Block block = block_of(center, reach);
    if (block.size() > static_cast<double>(cells_.size())) {
      for (const auto& each : cells_) {
        if (block.holds(each.first)) visit_cell(each.second);
      }
      return;
    }
    for (std::int32_t x = block.low.x; x <= block.high.x; ++x) {
      for (std::int32_t z = block.low.z; z <= block.high.z; ++z) {
        if (const auto cell = cells_.find({x, z}); cell != cells_.end()) visit_cell(cell->second);
      }
    }
  }

 private:
  struct Key {
    std::int32_t x = 0, z = 0;
    bool operator==(const Key&) const = default;
  };

  struct Hash {
    std::size_t operator()(Key key) const noexcept {
      return static_cast<std::uint32_t>(key.x) * 0x9E3779B1U + static_cast<std::uint32_t>(key.z);
    }
  };

  struct Block {
    Key low, high;

    [[nodiscard]] double size() const { return (1.0 + high.x - low.x) * (1.0 + high.z - low.z); }
    [[nodiscard]] bool holds(Key key) const {
      return low.x <= key.x && key.x <= high.x && low.z <= key.z && key.z <= high.z;
    }
  };

  struct Spot {
    Cell* cell = nullptr;
    Key key;
    std::uint32_t index = 0;
  };

  [[nodiscard]] Key key_of(double x, double z) const;
  [[nodiscard]] Block block_of(const Coordinates& center, const Coordinates& reach) const;

  double cells_per_m_;
  std::unordered_map<Key, Cell, Hash> cells_;
  std::vector<Spot> spots_;  // By slot.
  std::size_t count_ = 0;
  std::uint64_t round_ = 1;
};

}  // namespace troupe::world
