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

constexpr std::size_t most_result_bytes = limits::frame_bytes - 1024;

std::size_t bytes_in_result(const schema::Entity& entity) {
  constexpr std::size_t overhead_bytes = 2 * wire::most_varint_bytes;  // Of an id and a length.
  std::size_t bytes = overhead_bytes;
  for (const auto& [id, data] : entity.components) bytes += overhead_bytes / 2 + data.size();
  return bytes;
}

op::Response too_many(std::size_t count) {
  return {
      .status = Status::application_error,
      .message = fmt::format(
          "the {} entities that match do not fit a message; ask for fewer, or for fewer components", count)};
}

op::Response collect(const Entities& entities, std::vector<Slot> slots, const EntityQuery& query,
                     Worker& worker) {
  std::sort(slots.begin(), slots.end(), [&](Slot a, Slot b) { return entities.id(a) < entities.id(b); });
  const std::vector<ComponentId>& asked = query.components;
  op::Response response{.number = std::ssize(slots)};
  std::size_t bytes = 0;
  for (auto slot = slots.begin(); slot != slots.end() && bytes <= most_result_bytes; ++slot) {
    schema::Entity& entity = response.entities.emplace_back(schema::Entity{entities.id(*slot)});
    for (const Record::Stored& stored : entities[*slot].components) {
      if (asked.empty() || std::binary_search(asked.begin(), asked.end(), stored.component))
        entity.components[stored.component] = entities.data(*slot, stored.component);
    }
    bytes += bytes_in_result(entity);
  }
  worker.searched_until += cost_of(tests_per_byte * static_cast<double>(bytes));
  if (bytes > most_result_bytes) return too_many(slots.size());
  return response;
}

/// Each comes once.
tl::expected<std::vector<Slot>, Refusal> find(const Entities& entities, const Authorities& authorities,
                                              Worker& worker, const EntityQuery& query, Time now) {
  worker.searched_until = std::max(worker.searched_until, now - longest_saving);
  const Time saved = now - worker.searched_until;
  const double allowed = saved.seconds() * tests_per_second;
  Search search(entities);
  search.allow(allowed);
  std::vector<Slot> slots;
  for (const Slot slot : search.run(query.constraint, std::nullopt, false)) {
    if (authorities.may_read(slot, worker.seat)) slots.push_back(slot);
  }
  worker.searched_until += cost_of(allowed - std::max(search.tests_left(), std::min(allowed, 0.0)));
  if (search.tests_left() < 0) {
    return refuse(Status::application_error, saved == longest_saving
                                                 ? "the query would test too much; narrow it, or split it"
                                                 : "queries are coming too fast; try again in a second");
  }
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  return slots;
}

}  // namespace

tl::expected<EntityQuery, Refusal> prepare_query(const schema::Schema& schema, const Permissions& permissions,
                                                 std::string_view message) {
  if (!permissions.query)
    return refuse(Status::permission_denied, "this type of worker may not query entities");
  if (message.size() > limits::query_bytes) {
    return refuse(Status::application_error, fmt::format("a query of {} bytes is over the limit of {}",
                                                         message.size(), limits::query_bytes));
  }
  Result<EntityQuery> query =
      schema::normalise(schema, "troupe.EntityQuery", message).and_then(read_entity_query);
  if (!query) return refuse(query.error());
  return permit(permissions, *query).map([&](std::int64_t /*number*/) { return std::move(*query); });
}

op::Response answer(const Entities& entities, const Authorities& authorities, Worker& worker,
                    const Inquiry& inquiry, Time now) {
  auto slots = find(entities, authorities, worker, inquiry.query, now);
  if (!slots) return {inquiry.request, slots.error().status, slots.error().reason};
  op::Response response = inquiry.query.only_counts
                              ? op::Response{.number = std::ssize(*slots)}
                              : collect(entities, std::move(*slots), inquiry.query, worker);
  response.request = inquiry.request;
  return response;
}

op::Response answer_in_part(const Entities& entities, const Authorities& authorities, Worker& worker,
                            const EntityQuery& query, Time now, const std::function<bool(Slot)>& is_ours) {
  auto slots = find(entities, authorities, worker, query, now);
  if (!slots) return {0, slots.error().status, slots.error().reason};
  std::erase_if(*slots, std::not_fn(is_ours));
  if (!query.only_counts) return collect(entities, std::move(*slots), query, worker);
  op::Response response;
  for (const Slot slot : *slots) response.entities.push_back({entities.id(slot)});
  return response;
}

op::Response join_parts(const Inquiry& inquiry, std::vector<schema::Entity> found) {
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
  found.erase(
      std::unique(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.id == b.id; }),
      found.end());
  op::Response response{.number = std::ssize(found)};
  if (!inquiry.query.only_counts) response.entities = std::move(found);
  std::size_t bytes = 0;
  for (const schema::Entity& entity : response.entities) bytes += bytes_in_result(entity);
  if (bytes > most_result_bytes) response = too_many(response.entities.size());
  response.request = inquiry.request;
  return response;
}

}  // namespace troupe::world
