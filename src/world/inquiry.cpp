#include "world/inquiry.hpp"

#include <fmt/core.h>

#include "troupe/schema/values.hpp"
#include "world/limits.hpp"
#include "world/search.hpp"

namespace troupe::world {
namespace {

// A worker may have one constraint tested against this many entities in a second: some 5% of a core.
constexpr double tests_per_second = 5e6;
constexpr Time longest_saving = milliseconds(1000);
constexpr double tests_per_byte = 0.25;  // What copying a result costs.

bool contains(const std::vector<ComponentId>& ids, ComponentId id) {
  return std::find(ids.begin(), ids.end(), id) != ids.end();
}

/// Also narrows a wish for all components to those that are permitted.
Outcome permit(const Permissions& permissions, EntityQuery& query) {
  if (!permissions.queried) return 0;
  std::vector<ComponentId> named = query.components;
  query.constraint.walk([&](const Constraint& part) {
    if (part.kind == Constraint::Kind::component) named.push_back(part.id);
  });
  for (const ComponentId id : named) {
    if (!contains(*permissions.queried, id))
      return refuse(Status::permission_denied,
                    fmt::format("this type of worker may not query component {}", id));
  }
  if (query.components.empty()) query.components = *permissions.queried;
  if (query.components.empty()) query.only_counts = true;
  std::sort(query.components.begin(), query.components.end());
  return 0;
}

Time cost_of(double tests) {
  return {static_cast<std::int64_t>(tests / tests_per_second * 1e6)};
}

Outcome charge(Worker& worker, double tests, Time now) {
  if (cost_of(tests) > longest_saving)
    return refuse(Status::application_error, "the query would test too much; narrow it, or split it");
  const Time until = std::max(worker.searched_until, now - longest_saving) + cost_of(tests);
  if (until > now)
    return refuse(Status::application_error, "queries are coming too fast; try again in a second");
  worker.searched_until = until;
  return 0;
}

Outcome collect(const Entities& entities, const std::vector<Slot>& slots, const EntityQuery& query,
                Worker& worker, std::vector<schema::Entity>& result) {
  constexpr std::size_t overhead_bytes = 2 * wire::most_varint_bytes;  // Of an id and a length.
  constexpr std::size_t most_bytes = limits::frame_bytes - 1024;
  const std::vector<ComponentId>& asked = query.components;
  std::size_t bytes = 0;
  for (auto slot = slots.begin(); slot != slots.end() && bytes <= most_bytes; ++slot) {
    schema::Entity& entity = result.emplace_back(schema::Entity{entities.id(*slot)});
    bytes += overhead_bytes;
    for (const Record::Stored& stored : entities[*slot].components) {
      if (!asked.empty() && !std::binary_search(asked.begin(), asked.end(), stored.component)) continue;
      entity.components[stored.component] = entities.data(*slot, stored.component);
      bytes += overhead_bytes / 2 + entity.components[stored.component].size();
    }
  }
  worker.searched_until += cost_of(tests_per_byte * static_cast<double>(bytes));
  if (bytes <= most_bytes) return static_cast<std::int64_t>(slots.size());
  return refuse(Status::application_error,
                fmt::format("the {} entities that match do not fit a message; ask for fewer, or for fewer "
                            "components",
                            slots.size()));
}

Outcome run(const Entities& entities, const Authorities& authorities, Worker& worker, EntityQuery& query,
            Time now, std::vector<schema::Entity>& result) {
  if (Outcome permitted = permit(worker.login.permissions, query); !permitted) return permitted;
  Search search(entities);
  const double tests = search.estimate(query.constraint) * static_cast<double>(query.constraint.size());
  if (Outcome charged = charge(worker, tests, now); !charged) return charged;

  std::vector<Slot> slots;
  for (const Slot slot : search.run(query.constraint, std::nullopt, false)) {
    if (authorities.may_read(slot, worker.seat)) slots.push_back(slot);
  }
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  if (query.only_counts) return static_cast<std::int64_t>(slots.size());
  std::sort(slots.begin(), slots.end(), [&](Slot a, Slot b) { return entities.id(a) < entities.id(b); });
  return collect(entities, slots, query, worker, result);
}

}  // namespace

op::Response inquire(const schema::Schema& schema, const Entities& entities, const Authorities& authorities,
                     Worker& worker, const request::Query& request, Time now) {
  if (!worker.login.permissions.query)
    return {request.id, Status::permission_denied, "this type of worker may not query entities"};
  Result<EntityQuery> query =
      schema::normalise(schema, "troupe.EntityQuery", request.query).and_then(read_entity_query);
  std::vector<schema::Entity> result;
  const Outcome count =
      query ? run(entities, authorities, worker, *query, now, result) : refuse(query.error());
  if (!count) return {request.id, count.error().status, count.error().reason};
  return {.request = request.id, .number = *count, .entities = std::move(result)};
}

}  // namespace troupe::world
