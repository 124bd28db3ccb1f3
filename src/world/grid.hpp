#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/prefetch.hpp"
#include "world/slots.hpp"
#include "world/standard.hpp"

namespace troupe::world {

/// The spatial index: square cells over the ground, in tiles of which only the occupied exist.
class Grid {
 public:
  /// Coordinates lie in the cell itself, so that a search reads memory in order.
  struct Entry {
    Coordinates at;
    Slot slot = 0;
  };

  explicit Grid(double cell_m) : cells_per_m_(1 / cell_m) {}

  /// Adds it if it is new. Its cell counts as changed until `next_round`.
  void put(Slot slot, const Coordinates& at) {
    const Key key = key_of(at.x, at.z);
    if (slot >= spots_.size() || spots_[slot].cell == nullptr || spots_[slot].key != key) enter(slot, key);
    const Spot& spot = spots_[slot];
    spot.entry->at = at;
    spot.cell->changed_in = round_;
  }
  /// For a `put` that is soon to come.
  void prepare(Slot slot) const {
    if (slot >= spots_.size()) return;
    prefetch(spots_[slot].entry);
    prefetch(spots_[slot].cell);
  }
  /// It need not be in the grid.
  void erase(Slot slot);
  void next_round() { ++round_; }

  /// About how many entries the cells of a box hold.
  [[nodiscard]] double estimate(const Coordinates& center, const Coordinates& reach) const;

  /// Fills `found` with the entries of each cell that a box touches, or of those among them that changed.
  /// Gives the number of tiles that it looked at.
  std::size_t find_cells(const Coordinates& center, const Coordinates& reach, bool only_changed,
                         std::vector<std::span<const Entry>>& found) const;

 private:
  static constexpr int tile_bits = 2;
  static constexpr int tile_side = 1 << tile_bits;  // In cells.

  struct Key {
    std::int32_t x = 0, z = 0;

    bool operator==(const Key&) const = default;
    [[nodiscard]] Key tile() const { return {x >> tile_bits, z >> tile_bits}; }
    [[nodiscard]] int place_in_tile() const {
      return (x & (tile_side - 1)) * tile_side + (z & (tile_side - 1));
    }
  };

  struct Hash {
    std::size_t operator()(Key key) const noexcept {
      return static_cast<std::uint32_t>(key.x) * 0x9E3779B1U + static_cast<std::uint32_t>(key.z);
    }
  };

  struct Cell {
    std::vector<Entry> entries;
    std::uint64_t changed_in = 0;
  };

  using Tile = std::array<Cell, tile_side * tile_side>;

  /// Of cells or of tiles, with both corners.
  struct Block {
    Key low, high;

    [[nodiscard]] double size() const { return (1.0 + high.x - low.x) * (1.0 + high.z - low.z); }
  };

  struct Spot {
    Cell* cell = nullptr;
    Entry* entry = nullptr;
    Key key;
  };

  [[nodiscard]] Key key_of(double x, double z) const {
    constexpr double edge = 1 << 30;  // The outermost cells reach to infinity.
    const auto cell = [&](double metres) {
      return static_cast<std::int32_t>(floor_to_integer(std::clamp(metres * cells_per_m_, -edge, edge)));
    };
    return {cell(x), cell(z)};
  }
  [[nodiscard]] Block block_of(const Coordinates& center, const Coordinates& reach) const;
  void enter(Slot slot, Key key);

  double cells_per_m_;
  std::unordered_map<Key, Tile, Hash> tiles_;
  std::vector<Spot> spots_;  // By slot.
  std::size_t entry_count_ = 0;
  std::size_t cell_count_ = 0;  // Of those that are occupied.
  std::uint64_t round_ = 1;
};

}  // namespace troupe::world
