#pragma once

#include "world/roster.hpp"

namespace troupe::world {

/// Answers a one-shot query with what the worker may read now, within its permissions and its allowance of
/// work.
op::Response inquire(const schema::Schema& schema, const Entities& entities, const Authorities& authorities,
                     Worker& worker, const request::Query& request, Time now);

}  // namespace troupe::world
