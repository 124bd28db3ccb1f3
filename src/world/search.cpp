#include "world/search.hpp"

namespace troupe::world {

using Kind = Constraint::Kind;

std::span<const Slot> Search::run(const Constraint& constraint, std::optional<Slot> holder,
                                  bool only_changed) {
  holder_ = holder;
  only_changed_ = only_changed;
  found_.clear();
  add_matches(constraint);
  if (tests_left_ < 0) return {};
  if (only_changed) std::erase_if(found_, [&](Slot slot) { return entities_.news(slot).what == 0; });
  return found_;
}

Shape Search::shape_of(const Constraint& constraint) const {
  return constraint.shape_from(holder_ ? *entities_.position(*holder_) : Coordinates{});
}

bool Search::meets(Slot slot, const Constraint& constraint) const {
  const std::vector<Constraint>& parts = constraint.parts;
  const auto is_met = [&](const Constraint& part) { return meets(slot, part); };
  switch (constraint.kind) {
    case Kind::entity: return entities_.id(slot) == constraint.id;
    case Kind::self: return slot == holder_;
    case Kind::component: return entities_.has(slot, constraint.id);
    case Kind::all: return std::all_of(parts.begin(), parts.end(), is_met);
    case Kind::any: return std::any_of(parts.begin(), parts.end(), is_met);
    case Kind::opposite: return std::none_of(parts.begin(), parts.end(), is_met);
    default: break;
  }
  const Coordinates* at = entities_.position(slot);
  return at != nullptr && shape_of(constraint).holds(*at);
}

double Search::estimate(const Constraint& constraint) const {
  const auto everything = static_cast<double>(entities_.size());
  double count = constraint.kind == Kind::all ? everything : 0;
  switch (constraint.kind) {
    case Kind::entity:
    case Kind::self: return 1;
    case Kind::component: return static_cast<double>(entities_.having(constraint.id).size());
    case Kind::opposite: return everything;
    case Kind::all:
      for (const Constraint& part : constraint.parts) count = std::min(count, estimate(part));
      return count;
    case Kind::any:
      for (const Constraint& part : constraint.parts) count += estimate(part);
      return std::min(count, everything);
    default: break;
  }
  const Shape shape = shape_of(constraint);
  return entities_.grid().estimate(shape.center, shape.reach);
}

const Constraint& Search::narrowest_part(const Constraint& constraint) const {
  std::vector<double> counts;
  for (const Constraint& part : constraint.parts) counts.push_back(estimate(part));
  return constraint.parts[std::min_element(counts.begin(), counts.end()) - counts.begin()];
}

void Search::add_matches(const Constraint& constraint) {
  constexpr std::size_t tests_to_plan = 16;  // What weighing one constraint costs.
  const std::size_t size = constraint.size();
  if (!spend(size * tests_to_plan)) return;
  if (constraint.is_shape()) return add_within(shape_of(constraint));
  const std::size_t first = found_.size();
  if (only_changed_ && static_cast<double>(entities_.changed().size()) < estimate(constraint)) {
    for (const Slot slot : entities_.changed()) {
      if (!entities_[slot].is_deleted) found_.push_back(slot);
    }
  } else if (constraint.kind == Kind::any && estimate(constraint) < static_cast<double>(entities_.size())) {
    for (const Constraint& part : constraint.parts) add_matches(part);
    return;
  } else {
    add_candidates(constraint, first);
  }
  if (!spend((found_.size() - first) * size)) return;
  const auto fails = [&](Slot slot) { return !meets(slot, constraint); };
  found_.erase(std::remove_if(found_.begin() + first, found_.end(), fails), found_.end());
}

/// They go into `found_` from `first` on.
void Search::add_candidates(const Constraint& constraint, std::size_t first) {
  const auto add = [&](std::span<const Slot> slots) {
    found_.insert(found_.end(), slots.begin(), slots.end());
  };
  const auto take_everything = [&] {
    found_.resize(first);
    add(entities_.all());
  };
  switch (constraint.kind) {
    case Kind::entity:
      if (const std::optional<Slot> slot = entities_.find(constraint.id)) found_.push_back(*slot);
      return;
    case Kind::self: return found_.push_back(holder_.value());
    case Kind::component: return add(entities_.having(constraint.id));
    case Kind::opposite: return take_everything();
    case Kind::all: return add_candidates(narrowest_part(constraint), first);
    case Kind::any:
      for (const Constraint& part : constraint.parts) {
        add_candidates(part, first);
        if (found_.size() - first >= entities_.size()) return take_everything();  // The parts overlap.
      }
      return;
    default: return add_within(shape_of(constraint));
  }
}

void Search::add_within(const Shape& shape) {
  if (!spend(0) || !spend(entities_.grid().find_cells(shape.center, shape.reach, only_changed_, cells_)))
    return;
  std::size_t size = found_.size();
  std::size_t most = size;
  for (const std::span<const Grid::Entry> cell : cells_) most += cell.size();
  if (!spend(most - size)) return;
  found_.resize(most);
  for (const std::span<const Grid::Entry> cell : cells_) {
    for (const Grid::Entry& entry : cell) {  // Half of them are in, which no branch could predict.
      found_[size] = entry.slot;
      size += shape.holds(entry.at) ? 1 : 0;
    }
  }
  found_.resize(size);
}

}  // namespace troupe::world
