#pragma once

#include "world/constraint.hpp"
#include "world/entities.hpp"

namespace troupe::world {

/// Finds the entities that meet constraints, through whichever index promises the fewest to test.
class Search {
 public:
  /// `holder` is the entity that relative and self constraints refer to. With `only_changed`, those that have
  /// no news are left out.
  Search(const Entities& entities, std::optional<Slot> holder, bool only_changed)
      : entities_(entities), holder_(holder), only_changed_(only_changed) {}

  /// `found` may be called more than once with a slot.
  template <class Found>
  void run(const Constraint& constraint, Found&& found) const {
    if (constraint.kind == Constraint::Kind::any) {
      for (const Constraint& part : constraint.parts) run(part, found);
    } else if (is_shape(constraint)) {  // The usual case has a loop of its own.
      const Shape shape = shape_of(constraint);
      entities_.grid().visit(shape.center, shape.reach, only_changed_, [&](const Grid::Entry& entry) {
        if (shape.holds(entry.at) && counts(entry.slot)) found(entry.slot);
      });
    } else {
      for (const Slot slot : candidates(constraint)) {
        if (counts(slot) && meets(slot, constraint)) found(slot);
      }
    }
  }

  /// About how many entities would be tested.
  [[nodiscard]] double estimate(const Constraint& constraint) const;

  static bool is_shape(const Constraint& constraint) {
    return constraint.kind == Constraint::Kind::shape || constraint.kind == Constraint::Kind::relative_shape;
  }
  /// Where it now lies.
  [[nodiscard]] Shape shape_of(const Constraint& constraint) const;

 private:
  [[nodiscard]] bool counts(Slot slot) const { return !only_changed_ || entities_.news(slot).what != 0; }
  [[nodiscard]] bool meets(Slot slot, const Constraint& constraint) const;
  /// Every match, and maybe others.
  [[nodiscard]] std::vector<Slot> candidates(const Constraint& constraint) const;
  void add_candidates(const Constraint& constraint, std::vector<Slot>& slots) const;
  [[nodiscard]] const Constraint& narrowest_part(const Constraint& constraint) const;

  const Entities& entities_;
  std::optional<Slot> holder_;
  bool only_changed_;
};

}  // namespace troupe::world
