#include "world/search.hpp"

namespace troupe::world {

using Kind = Constraint::Kind;

Shape Search::shape_of(const Constraint& constraint) const {
  Shape shape = constraint.shape;
  if (constraint.kind == Kind::relative_shape) shape.center = *entities_.grid().find(holder_.value());
  return shape;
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
  const Coordinates* at = entities_.grid().find(slot);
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

std::vector<Slot> Search::candidates(const Constraint& constraint) const {
  std::vector<Slot> slots;
  if (only_changed_ && static_cast<double>(entities_.changed().size()) < estimate(constraint)) {
    for (const Slot slot : entities_.changed()) {
      if (!entities_[slot].is_deleted) slots.push_back(slot);
    }
    return slots;
  }
  add_candidates(constraint, slots);
  return slots;
}

void Search::add_candidates(const Constraint& constraint, std::vector<Slot>& slots) const {
  const auto add_everything = [&] {
    slots.clear();
    for (const auto& entry : entities_.all()) slots.push_back(entry.second);
  };
  switch (constraint.kind) {
    case Kind::entity:
      if (const std::optional<Slot> slot = entities_.find(constraint.id)) slots.push_back(*slot);
      return;
    case Kind::self: return slots.push_back(holder_.value());
    case Kind::component:
      for (const Slot slot : entities_.having(constraint.id)) slots.push_back(slot);
      return;
    case Kind::opposite: return add_everything();
    case Kind::all: return add_candidates(narrowest_part(constraint), slots);
    case Kind::any:
      for (const Constraint& part : constraint.parts) {
        add_candidates(part, slots);
        if (slots.size() > entities_.size()) return add_everything();  // The parts overlap.
      }
      return;
    default: break;
  }
  const Shape shape = shape_of(constraint);
  entities_.grid().visit(shape.center, shape.reach, only_changed_, [&](const Grid::Entry& entry) {
    if (shape.holds(entry.at)) slots.push_back(entry.slot);
  });
}

}  // namespace troupe::world
