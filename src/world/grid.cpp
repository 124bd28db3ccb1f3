#include "world/grid.hpp"

namespace troupe::world {

Grid::Block Grid::block_of(const Coordinates& center, const Coordinates& reach) const {
  constexpr double rounding_m = 1e-5;  // A shape's own test may round in favour of what is on its edge.
  const double x = reach.x + rounding_m;
  const double z = reach.z + rounding_m;
  return {key_of(center.x - x, center.z - z), key_of(center.x + x, center.z + z)};
}

void Grid::enter(Slot slot, Key key) {
  if (slot >= spots_.size()) spots_.resize(slot + 1);
  erase(slot);
  Cell& cell = tiles_[key.tile()][key.place_in_tile()];
  if (cell.entries.empty()) ++cell_count_;
  const bool is_full = cell.entries.size() == cell.entries.capacity();
  spots_[slot] = {&cell, &cell.entries.emplace_back(Entry{.slot = slot}), key};
  if (is_full) {
    for (Entry& moved : cell.entries) spots_[moved.slot].entry = &moved;
  }
  ++entry_count_;
}

void Grid::erase(Slot slot) {
  if (slot >= spots_.size() || spots_[slot].cell == nullptr) return;
  Spot& spot = spots_[slot];
  std::vector<Entry>& entries = spot.cell->entries;
  spots_[entries.back().slot].entry = spot.entry;
  *spot.entry = entries.back();
  entries.pop_back();
  spot.cell = nullptr;
  --entry_count_;
  if (!entries.empty()) return;
  --cell_count_;
  const Tile& tile = tiles_.at(spot.key.tile());
  if (std::all_of(tile.begin(), tile.end(), [](const Cell& cell) { return cell.entries.empty(); }))
    tiles_.erase(spot.key.tile());
}

double Grid::estimate(const Coordinates& center, const Coordinates& reach) const {
  const double share = block_of(center, reach).size() / static_cast<double>(cell_count_ + 1);
  return std::min(share, 1.0) * static_cast<double>(entry_count_);
}

std::size_t Grid::find_cells(const Coordinates& center, const Coordinates& reach, bool only_changed,
                             std::vector<std::span<const Entry>>& found) const {
  found.clear();
  const Block cells = block_of(center, reach);
  const auto search = [&](Key at, const Tile& tile) {
    const Key low{std::max(cells.low.x, at.x * tile_side), std::max(cells.low.z, at.z * tile_side)};
    const Key end{std::min(cells.high.x + 1, (at.x + 1) * tile_side),
                  std::min(cells.high.z + 1, (at.z + 1) * tile_side)};
    for (std::int32_t x = low.x; x < end.x; ++x) {
      for (std::int32_t z = low.z; z < end.z; ++z) {
        const Cell& cell = tile[Key{x, z}.place_in_tile()];
        if (cell.entries.empty() || (only_changed && cell.changed_in != round_)) continue;
        prefetch(cell.entries.data(), found.emplace_back(cell.entries).size_bytes());
      }
    }
  };
  const Block tiles{cells.low.tile(), cells.high.tile()};
  if (tiles.size() > static_cast<double>(tiles_.size())) {
    for (const auto& [at, tile] : tiles_) search(at, tile);
    return tiles_.size();
  }
  for (std::int32_t x = tiles.low.x; x <= tiles.high.x; ++x) {
    for (std::int32_t z = tiles.low.z; z <= tiles.high.z; ++z) {
      if (const auto tile = tiles_.find({x, z}); tile != tiles_.end()) search(tile->first, tile->second);
    }
  }
  return static_cast<std::size_t>(tiles.size());
}

}  // namespace troupe::world
