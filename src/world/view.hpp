#pragma once

#include <set>
#include <span>
#include <vector>

#include "world/sight.hpp"
#include "world/survey.hpp"

namespace troupe::world {

/// What one worker sees: the matches of its live queries and all that it has authority over, less what it may
/// not read.
class View {
 public:
  View(Seat seat, bool wants_exact_positions) : viewer_{seat, wants_exact_positions} {}

  /// Sends the net change since the last tick. While its queries stay where they are, only entities that have
  /// changed are tested. `alerts` are from `Authorities::take_alerts`.
  void update(Scene& scene, std::span<const Slot> alerts);

  void set_congested(bool is_congested) { viewer_.is_congested = is_congested; }

  [[nodiscard]] std::size_t size() const { return sights_.size(); }
  [[nodiscard]] std::size_t held_bytes() const { return viewer_.held_bytes; }
  [[nodiscard]] std::vector<QueryShape> shapes(const Entities& entities,
                                               const Authorities& authorities) const;

 private:
  struct LiveQuery {
    const Constraint* constraint = nullptr;
    Slot holder = 0;
    Grade grade = Grades::unmatched;
    bool is_relative = false;
  };

  /// Calls `visit` with each query of an entity that is live for this worker.
  template <class Visit>
  void visit_queries(const Entities& entities, const Authorities& authorities, Slot slot,
                     Visit&& visit) const;
  /// False if no alert concerns the queries.
  bool renew_queries(const Scene& scene, std::span<const Slot> alerts);
  /// False if the entity has left.
  bool revisit(Scene& scene, Sight& sight, Grade grade, bool is_regraded);

  Viewer viewer_;
  std::set<Slot> holders_;  // Of live queries.
  std::vector<LiveQuery> queries_;
  std::vector<Sight> sights_;
  bool is_behind_ = false;  // In some sight.
};

}  // namespace troupe::world
