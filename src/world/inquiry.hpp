#pragma once

#include <functional>

#include "world/roster.hpp"

namespace troupe::world {

/// A one-shot query, which waits for the next tick.
struct Inquiry {
  WorkerKey worker = 0;
  RequestId request = 0;
  EntityQuery query;
};

/// Reads a `troupe.EntityQuery`, and holds it to the permissions.
tl::expected<EntityQuery, Refusal> prepare_query(const schema::Schema& schema, const Permissions& permissions,
                                                 std::string_view message);

/// One node's share of the answer, in a cluster: the entities that `is_ours`. For a count, they are bare ids.
op::Response answer_in_part(const Entities& entities, const Authorities& authorities, Worker& worker,
                            const EntityQuery& query, Time now, const std::function<bool(Slot)>& is_ours);
/// From every node's share. An entity may be in more than one.
op::Response join_parts(const Inquiry& inquiry, std::vector<schema::Entity> found);

/// With what the worker may read now, within its allowance of work.
op::Response answer(const Entities& entities, const Authorities& authorities, Worker& worker,
                    const Inquiry& inquiry, Time now);

}  // namespace troupe::world
