#pragma once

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

/// With what the worker may read now, within its allowance of work.
op::Response answer(const Entities& entities, const Authorities& authorities, Worker& worker,
                    const Inquiry& inquiry, Time now);

}  // namespace troupe::world
