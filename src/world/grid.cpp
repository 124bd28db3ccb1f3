#include "world/grid.hpp"

namespace troupe::world {

Grid::Key Grid::key_of(double x, double z) const {
  constexpr double edge = 1 << 30;  // The outermost cells reach to infinity.
  const auto cell = [&](double metres) {
    return static_cast<std::int32_t>(floor_to_integer(std::clamp(metres * cells_per_m_, -edge, edge)));
  };
  return {cell(x), cell(z)};
}

Grid::Block Grid::block_of(const Coordinates& center, const Coordinates& reach) const {
  constexpr double rounding_m = 1e-5;  // A shape's own test may round in favour of what is on its edge.
  const double x = reach.x + rounding_m;
  const double z = reach.z + rounding_m;
  return {key_of(center.x - x, center.z - z), key_of(center.x + x, center.z + z)};
}

void Grid::put(Slot slot, const Coordinates& at) {
  if (slot >= spots_.size()) spots_.resize(slot + 1);
  Spot& spot = spots_[slot];
  const Key key = key_of(at.x, at.z);
  if (spot.cell == nullptr || spot.key != key) {
    erase(slot);
    Cell& cell = cells_[key];
    spot = {&cell, key, static_cast<std::uint32_t>(cell.entries.size())};
    cell.entries.push_back({.slot = slot});
    ++count_;
  }
  spot.cell->entries[spot.index].at = at;
  spot.cell->changed_in = round_;
}

void Grid::erase(Slot slot) {
  if (find(slot) == nullptr) return;
  Spot& spot = spots_[slot];
  std::vector<Entry>& entries = spot.cell->entries;
  spots_[entries.back().slot].index = spot.index;
  entries[spot.index] = entries.back();
  entries.pop_back();
  if (entries.empty()) cells_.erase(spot.key);
  spot.cell = nullptr;
  --count_;
}

void Grid::touch(Slot slot) {
  if (find(slot) != nullptr) spots_[slot].cell->changed_in = round_;
}

double Grid::estimate(const Coordinates& center, const Coordinates& reach) const {
  const double share = block_of(center, reach).size() / static_cast<double>(cells_.size() + 1);
  return std::min(share, 1.0) * static_cast<double>(count_);
}

}  // namespace troupe::world
