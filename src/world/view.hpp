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
  View(Seat seat, const Login& login)
      : viewer_{seat, login.wants_exact_positions}, most_tests_(login.quotas.query_tests) {}

  /// Sends the net change since the last tick. While its queries stay where they are, only entities that have
  /// changed are tested. `alerts` are from `Authorities::take_alerts`.
  void update(Scene& scene, std::span<const Slot> alerts);

  /// Fetches from memory what an `update` will soon need.
  void prepare() const;

  void set_congested(bool is_congested) { viewer_.is_congested = is_congested; }

  /// Entities are waiting to enter, since only so many bytes of them go in a tick.
  [[nodiscard]] bool is_filling() const { return !waiting_.empty(); }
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
  [[nodiscard]] bool has_nothing_to_hear(const Scene& scene, std::span<const Slot> alerts) const;
  /// False if no alert concerns the queries.
  bool renew_queries(const Scene& scene, std::span<const Slot> alerts);
  /// Grades entities in `News::wanted`, and lists them in `Scene::wanted`.
  void match(Scene& scene, std::span<const Slot> alerts, bool tests_all);
  void admit(Scene& scene);
  /// False if the entity has left.
  bool revisit(Scene& scene, Sight& sight, Grade grade, bool is_regraded);

  Viewer viewer_;
  std::set<Slot> holders_;  // Of live queries.
  std::vector<LiveQuery> queries_;
  std::vector<Sight> sights_;
  std::vector<Slot> waiting_;
  std::size_t most_tests_;
  std::int64_t entry_credit_ = 0;  // Bytes.
  bool is_behind_ = false;         // In some sight.
  bool is_overworked_ = false;     // Some queries went unserved.
};

}  // namespace troupe::world
