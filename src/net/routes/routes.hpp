#pragma once

#include "net/http_server.hpp"
#include "net/node_state.hpp"

namespace troupe::net {

/// The routes of docs/hosting.md. `node` must outlive the serving.
Service service_of(NodeState& node);

}  // namespace troupe::net
