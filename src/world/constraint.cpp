#include "world/constraint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/wire.hpp"
#include "world/limits.hpp"

namespace troupe::world {
namespace {

/// The fields of `QueryConstraint`, and of `troupe.EntityConstraint`, which has some of them and `not`.
enum class Field : std::uint32_t {
  sphere = 1,
  cylinder,
  box,
  relative_sphere,
  relative_cylinder,
  relative_box,
  entity_id,
  component,
  all,
  any,
  self = 12,
  opposite,
};

constexpr std::uint32_t unused_field = 11;

std::vector<ComponentId> read_components(std::string_view query) {
  std::vector<ComponentId> ids;
  for (const std::uint64_t id : wire::all_varints_of(query, 3)) ids.push_back(static_cast<ComponentId>(id));
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

Result<Constraint> read_shape(const wire::Field& field) {
  const bool is_relative = Field{field.id} >= Field::relative_sphere;
  const std::uint32_t size_field = is_relative ? 1 : 2;
  Shape shape{.kind = static_cast<QueryShape::Kind>((field.id - 1) % 3)};
  if (!is_relative) shape.center = read_coordinates(wire::bytes_of(field.bytes, 1));
  if (auto center = check(shape.center); !center) return failure(center.error());

  if (shape.kind == QueryShape::Kind::box) {
    const Coordinates edge = read_coordinates(wire::bytes_of(field.bytes, size_field));
    shape.reach = {edge.x / 2, edge.y / 2, edge.z / 2};
  } else {
    const auto radius = wire::same_bits<double>(wire::number_of(field.bytes, size_field));
    const bool is_endless = shape.kind == QueryShape::Kind::cylinder;
    shape.reach = {radius, is_endless ? std::numeric_limits<double>::infinity() : radius, radius};
  }
  if (!(shape.reach.x >= 0 && shape.reach.y >= 0 && shape.reach.z >= 0))
    return failure("", "a radius or an edge is negative, or is not a number");
  return Constraint{is_relative ? Constraint::Kind::relative_shape : Constraint::Kind::shape, shape};
}

/// Reads constraints up to the limit on their number.
class ConstraintReader {
 public:
  explicit ConstraintReader(bool is_interest) : is_interest_(is_interest) {}

  Result<Constraint> read(std::string_view message) {
    if (++count_ > limits::constraints)
      return failure("", fmt::format("there are more than the limit of {} constraints", limits::constraints));
    std::optional<wire::Field> given;
    for (wire::Reader reader(message); const auto field = reader.field();) {
      if (!is_known(field->id)) continue;
      if (given && given->id != field->id)
        return failure("", "a constraint is of more than one kind", "join them with an `and_constraint`");
      given = field;
    }
    if (!given) return failure("", "a constraint is of no kind, or is an empty `and` or `or`");

    const auto id = static_cast<std::int64_t>(given->number);
    switch (Field{given->id}) {
      case Field::entity_id: return Constraint{.kind = Constraint::Kind::entity, .id = id};
      case Field::component: return Constraint{.kind = Constraint::Kind::component, .id = id};
      case Field::self: return Constraint{.kind = Constraint::Kind::self};
      case Field::all: return join(Constraint::Kind::all, wire::all_bytes_of(message, given->id));
      case Field::any: return join(Constraint::Kind::any, wire::all_bytes_of(message, given->id));
      case Field::opposite: return join(Constraint::Kind::opposite, {given->bytes});
      default: return read_shape(*given);
    }
  }

 private:
  /// The schema has not checked the others.
  [[nodiscard]] bool is_known(std::uint32_t id) const {
    const Field field{id};
    if (id == unused_field || field > Field::opposite) return false;
    const bool needs_holder =
        field == Field::self || (field >= Field::relative_sphere && field <= Field::relative_box);
    return is_interest_ ? field != Field::opposite : !needs_holder;
  }

  Result<Constraint> join(Constraint::Kind kind, const std::vector<std::string_view>& parts) {
    Constraint joined{.kind = kind};
    for (const std::string_view message : parts) {
      Result<Constraint> part = read(message);
      if (!part) return part;
      joined.parts.push_back(std::move(*part));
    }
    return joined;
  }

  bool is_interest_;
  std::size_t count_ = 0;
};

Result<InterestQuery> read_query(std::string_view message, ConstraintReader& constraints) {
  Result<Constraint> constraint = constraints.read(wire::bytes_of(message, 1));
  if (!constraint) return failure(constraint.error());
  InterestQuery query{std::move(*constraint), read_components(message)};

  const std::optional<wire::Field> full = wire::find(message, 2);
  if (full ? full->number == 0 || !query.components.empty() : query.components.empty()) {
    return failure("", "the result is unclear",
                   "either set `full_snapshot_result` to true, or list `result_component_id`, but not both");
  }
  if (const std::optional<wire::Field> field = wire::find(message, 4)) {
    const double hz = field->as_float();
    if (!(hz > 0)) return failure("", fmt::format("the frequency is {}, but must be above 0", hz));
    constexpr double longest_us = 1e17;
    query.interval = {static_cast<std::int64_t>(std::ceil(std::min(1e6 / hz, longest_us)))};
  }
  return query;
}

}  // namespace

std::size_t Constraint::size() const {
  std::size_t count = 0;
  walk([&](const Constraint& /*part*/) { ++count; });
  return count;
}

Result<Interest> read_interest(std::string_view data) {
  Interest interest;
  ConstraintReader constraints(true);
  for (const std::string_view entry : wire::all_bytes_of(data, 1)) {
    const auto key = static_cast<ComponentId>(wire::number_of(entry, 1));
    std::vector<InterestQuery> queries;
    for (const std::string_view message : wire::all_bytes_of(wire::bytes_of(entry, 2), 1)) {
      Result<InterestQuery> query = read_query(message, constraints);
      if (!query) {
        query.error().place = fmt::format("query {} for component {}", queries.size() + 1, key);
        return failure(query.error());
      }
      queries.push_back(std::move(*query));
    }
    interest[key] = std::move(queries);
  }
  return interest;
}

Result<EntityQuery> read_entity_query(std::string_view message) {
  return ConstraintReader(false).read(wire::bytes_of(message, 1)).map([&](Constraint constraint) {
    return EntityQuery{std::move(constraint), wire::number_of(message, 2) != 0, read_components(message)};
  });
}

}  // namespace troupe::world
