#pragma once

#include <span>
#include <vector>

#include "world/constraint.hpp"
#include "world/entities.hpp"

namespace troupe::world {

/// Finds the entities that meet constraints, through whichever index promises the fewest to test. It sees
/// them as of `Entities::publish`, and keeps its buffers from one search to the next.
class Search {
 public:
  explicit Search(const Entities& entities) : entities_(entities) {}

  /// `holder` is the entity that relative and self constraints refer to. With `only_changed`, those that have
  /// no news are left out. A slot may come more than once. The result lasts until the next search.
  std::span<const Slot> run(const Constraint& constraint, std::optional<Slot> holder, bool only_changed);

  /// Sets how many more tests of a constraint against an entity may be made. A search that runs out finds
  /// nothing, and leaves less than 0.
  void allow(double tests) { tests_left_ = tests; }
  [[nodiscard]] double tests_left() const { return tests_left_; }

 private:
  /// About how many entities would be tested.
  [[nodiscard]] double estimate(const Constraint& constraint) const;
  /// False if that is more than is left.
  bool spend(std::size_t tests) { return (tests_left_ -= static_cast<double>(tests)) >= 0; }
  void add_matches(const Constraint& constraint);
  /// Every match, and maybe others.
  void add_candidates(const Constraint& constraint, std::size_t first);
  void add_within(const Shape& shape);
  [[nodiscard]] bool meets(Slot slot, const Constraint& constraint) const;
  [[nodiscard]] Shape shape_of(const Constraint& constraint) const;
  [[nodiscard]] const Constraint& narrowest_part(const Constraint& constraint) const;

  const Entities& entities_;
  std::optional<Slot> holder_;
  bool only_changed_ = false;
  double tests_left_ = 0;
  std::vector<Slot> found_;
  std::vector<std::span<const Grid::Entry>> cells_;
};

}  // namespace troupe::world
