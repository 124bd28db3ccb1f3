#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "world/constraint.hpp"

namespace troupe::world {

/// What the queries that match an entity ask of it between them, as a number. So one comparison tells that an
/// entity is wanted just as it was.
using Grade = std::uint32_t;

/// The grades of one worker.
class Grades {
 public:
  static constexpr Grade unmatched = 1;  ///< Above 0, which stands for an entity that was not looked at.

  Grade of(const InterestQuery& query);

  /// For an entity that is matched by both.
  Grade join(Grade a, Grade b) { return a <= unmatched || a == b ? b : join_others(a, b); }

  /// The least time between updates, or nothing if the component is not asked for.
  [[nodiscard]] std::optional<Time> interval(Grade grade, ComponentId component) const;

  /// Queries that keep changing would make it grow without end.
  [[nodiscard]] bool is_overgrown() const { return joins_.size() + terms_.size() > 4096; }

 private:
  static constexpr ComponentId every_component = 0;
  using Terms = std::map<ComponentId, std::int64_t>;  // Intervals in microseconds.

  Grade number(const Terms& terms);
  Grade join_others(Grade a, Grade b);

  std::vector<Terms> terms_{{}, {}};  // By grade.
  std::map<Terms, Grade> numbers_;
  std::map<std::pair<Grade, Grade>, Grade> joins_;
};

}  // namespace troupe::world
