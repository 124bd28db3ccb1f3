#include "mesh/wishes.hpp"

namespace troupe::mesh {
namespace {

using world::Constraint;

/// Round each shape, so that a viewer who walks finds the ghosts already there.
constexpr double margin_m = 4;
/// An area of more cells than this squared is kept as one, and widened to multiples so that viewers share it.
constexpr std::int64_t vast_cells = 16;

constexpr std::int64_t edge_cell = 1 << 30;

std::int64_t cell_index(double metres, double cell_m) {
  constexpr auto edge = static_cast<double>(edge_cell);
  return world::floor_to_integer(std::clamp(metres / cell_m, -edge, edge));
}

/// Whether a node could have made it.
bool is_sound(const Wish& wish) {
  const auto is_span = [](std::int64_t low, std::int64_t high) {
    return -edge_cell <= low && low <= high && high < edge_cell + vast_cells;
  };
  return wish.kind <= Wish::component && is_span(wish.low_x, wish.high_x) && is_span(wish.low_z, wish.high_z);
}

std::uint64_t key_of(std::int64_t x, std::int64_t z) {
  return static_cast<std::uint64_t>(x) << 32 | static_cast<std::uint32_t>(z);
}

bool is_vast(const Wish& area) {
  return (area.high_x - area.low_x + 1) * (area.high_z - area.low_z + 1) > vast_cells * vast_cells;
}

Wish area_of(const world::Shape& shape, double cell_m) {
  const double x = shape.reach.x + margin_m;
  const double z = shape.reach.z + margin_m;
  Wish area{.low_x = cell_index(shape.center.x - x, cell_m),
            .low_z = cell_index(shape.center.z - z, cell_m),
            .high_x = cell_index(shape.center.x + x, cell_m),
            .high_z = cell_index(shape.center.z + z, cell_m)};
  if (!is_vast(area)) return area;
  for (std::int64_t* low : {&area.low_x, &area.low_z}) *low &= -vast_cells;
  for (std::int64_t* high : {&area.high_x, &area.high_z}) *high |= vast_cells - 1;
  return area;
}

/// A guess at how much of a world it matches, in square metres.
double breadth_of(const Constraint& constraint) {
  constexpr double of_a_component = 1e8;
  double breadth = 0;
  switch (constraint.kind) {
    case Constraint::Kind::entity:
    case Constraint::Kind::self: return 0;
    case Constraint::Kind::component:
      return constraint.id < 100 ? 1e30 : of_a_component;  // Standard ones abound.
    case Constraint::Kind::any:
      for (const Constraint& part : constraint.parts) breadth += breadth_of(part);
      return breadth;
    case Constraint::Kind::all:
      breadth = HUGE_VAL;
      for (const Constraint& part : constraint.parts) breadth = std::min(breadth, breadth_of(part));
      return breadth;
    default: return 4 * (constraint.shape.reach.x + margin_m) * (constraint.shape.reach.z + margin_m);
  }
}

void add_wishes(const Constraint& constraint, const world::Coordinates& holder, double cell_m,
                std::vector<Wish>& wishes) {
  const std::vector<Constraint>& parts = constraint.parts;
  const auto is_narrower = [](const Constraint& a, const Constraint& b) {
    return breadth_of(a) < breadth_of(b);
  };
  switch (constraint.kind) {
    case Constraint::Kind::self: return;  // A writer is sent its entity unasked.
    case Constraint::Kind::entity: return wishes.push_back({Wish::entity, constraint.id});
    case Constraint::Kind::component: return wishes.push_back({Wish::component, constraint.id});
    case Constraint::Kind::all:
      return add_wishes(*std::min_element(parts.begin(), parts.end(), is_narrower), holder, cell_m, wishes);
    case Constraint::Kind::any:
      for (const Constraint& part : parts) add_wishes(part, holder, cell_m, wishes);
      return;
    default: return wishes.push_back(area_of(constraint.shape_from(holder), cell_m));
  }
}

template <class Map>
void mark(Map& map, const typename Map::key_type& key, PeerSet peer, bool is_added) {
  PeerSet& peers = map[key];
  peers = is_added ? peers | peer : peers & ~peer;
  if (peers == 0) map.erase(key);
}

template <class Map>
PeerSet marks(const Map& map, const typename Map::key_type& key) {
  const auto entry = map.find(key);
  return entry != map.end() ? entry->second : 0;
}

}  // namespace

std::vector<Wish> wishes_of(const world::WorldParts& world) {
  std::vector<Wish> wishes;
  for (const Slot slot : world.entities.having(world::component::interest)) {
    for (const auto& [component, queries] : *world.entities[slot].interest) {
      if (world.roster.local_at(world.authorities.holder(slot, component)) == nullptr) continue;
      for (const world::InterestQuery& query : queries)
        add_wishes(query.constraint, *world.entities.position(slot), world.settings.cell_m, wishes);
    }
  }
  std::sort(wishes.begin(), wishes.end());
  wishes.erase(std::unique(wishes.begin(), wishes.end()), wishes.end());
  return wishes;
}

void Demand::count(PeerSet peer, const Wish& wish, bool is_added) {
  if (!is_sound(wish)) return;
  Wisher& wisher = wishers_[peer];
  if (is_added ? !wisher.wishes.insert(wish).second : wisher.wishes.erase(wish) == 0) return;
  if (wish.kind != Wish::area || is_vast(wish)) {
    if (wish.kind == Wish::area) mark(vast_areas_, wish, peer, is_added);
    if (wish.kind == Wish::entity) mark(entities_, wish.id, peer, is_added);
    if (wish.kind == Wish::component) mark(components_, wish.id, peer, is_added);
    return changed_.push_back(wish);
  }
  for (std::int64_t x = wish.low_x; x <= wish.high_x; ++x) {
    for (std::int64_t z = wish.low_z; z <= wish.high_z; ++z) {
      std::uint32_t& uses = wisher.cell_uses[key_of(x, z)];
      if (is_added ? uses++ > 0 : --uses > 0) continue;
      if (!is_added) wisher.cell_uses.erase(key_of(x, z));
      mark(cells_, key_of(x, z), peer, is_added);
      changed_.push_back({Wish::area, 0, x, z, x, z});
    }
  }
}

void Demand::take(PeerSet peer, const letter::Wishes& wishes) {
  if (wishes.are_all) forget(peer);
  for (const Wish& wish : wishes.added) count(peer, wish, true);
  for (const Wish& wish : wishes.dropped) count(peer, wish, false);
}

void Demand::forget(PeerSet peer) {
  for (const Wish& wish : std::set(wishers_[peer].wishes)) count(peer, wish, false);
  wishers_.erase(peer);
}

std::uint64_t Demand::cell_of(const world::Coordinates& at) const {
  return key_of(cell_index(at.x, world_.settings.cell_m), cell_index(at.z, world_.settings.cell_m));
}

PeerSet Demand::wishing_for(Slot slot) const {
  const std::int64_t x = cell_index(world_.entities.position(slot)->x, world_.settings.cell_m);
  const std::int64_t z = cell_index(world_.entities.position(slot)->z, world_.settings.cell_m);
  PeerSet peers = marks(cells_, key_of(x, z)) | marks(entities_, world_.entities.id(slot));
  for (const auto& [area, wishers] : vast_areas_) {
    if (x >= area.low_x && x <= area.high_x && z >= area.low_z && z <= area.high_z) peers |= wishers;
  }
  if (components_.empty()) return peers;
  for (const world::Record::Stored& stored : world_.entities[slot].components)
    peers |= marks(components_, stored.component);
  return peers;
}

std::vector<Slot> Demand::take_affected() {
  const world::Entities& entities = world_.entities;
  const double half_m = world_.settings.cell_m / 2;
  std::vector<Slot> slots;
  std::vector<std::span<const world::Grid::Entry>> cells;
  for (const Wish& wish : std::exchange(changed_, {})) {
    if (wish.kind == Wish::entity) {
      if (const std::optional<Slot> slot = entities.find(wish.id)) slots.push_back(*slot);
    } else if (wish.kind == Wish::component) {
      const std::span<const Slot> having = entities.having(static_cast<ComponentId>(wish.id));
      slots.insert(slots.end(), having.begin(), having.end());
    } else {
      const auto metres = [&](std::int64_t half_cells) { return static_cast<double>(half_cells) * half_m; };
      entities.grid().find_cells(
          {metres(wish.low_x + wish.high_x + 1), 0, metres(wish.low_z + wish.high_z + 1)},
          {metres(wish.high_x - wish.low_x + 1), 0, metres(wish.high_z - wish.low_z + 1)}, false, cells);
      for (const auto cell : cells) {
        for (const world::Grid::Entry& entry : cell) slots.push_back(entry.slot);
      }
    }
    if (slots.size() > entities.size()) return {entities.all().begin(), entities.all().end()};
  }
  return slots;
}

}  // namespace troupe::mesh
