#pragma once

#include <cmath>
#include <map>
#include <string_view>
#include <vector>

#include "world/standard.hpp"
#include "world/survey.hpp"

// The queries of Interest and of one-shot requests. Readers take data that the schema has already checked.

namespace troupe::world {

struct Shape {
  QueryShape::Kind kind = QueryShape::Kind::sphere;
  Coordinates center;
  Coordinates reach;  ///< From the centre along each axis. It may be infinite.

  /// Its surface counts.
  [[nodiscard]] bool holds(const Coordinates& at) const {
    const double x = at.x - center.x;
    const double y = kind == QueryShape::Kind::cylinder ? 0 : at.y - center.y;
    const double z = at.z - center.z;
    if (kind != QueryShape::Kind::box) return x * x + y * y + z * z <= reach.x * reach.x;
    return std::abs(x) <= reach.x && std::abs(y) <= reach.y && std::abs(z) <= reach.z;
  }
};

struct Constraint {
  enum class Kind { shape, relative_shape, entity, self, component, all, any, opposite };

  Kind kind = Kind::self;
  Shape shape;
  std::int64_t id = 0;  ///< Of the entity or the component.
  std::vector<Constraint> parts;

  /// Calls `visit` with itself and everything in it.
  template <class Visit>
  void walk(Visit&& visit) const {
    visit(*this);
    for (const Constraint& part : parts) part.walk(visit);
  }

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool is_shape() const { return kind == Kind::shape || kind == Kind::relative_shape; }
  /// Where it lies when the entity that holds it is there.
  [[nodiscard]] Shape shape_from(const Coordinates& holder) const {
    return {shape.kind, kind == Kind::relative_shape ? holder : shape.center, shape.reach};
  }
};

struct InterestQuery {
  Constraint constraint;
  std::vector<ComponentId> components;  ///< Sorted. Empty is all.
  Time interval;                        ///< The least between two updates of one component.
};

/// The queries that come with authority over each component.
using Interest = std::map<ComponentId, std::vector<InterestQuery>>;

[[nodiscard]] Result<Interest> read_interest(std::string_view data);

struct EntityQuery {
  Constraint constraint;
  bool only_counts = false;
  std::vector<ComponentId> components;  ///< Sorted. Empty is all.
};

[[nodiscard]] Result<EntityQuery> read_entity_query(std::string_view message);

}  // namespace troupe::world
