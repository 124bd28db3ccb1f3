#pragma once

#include "net/http.hpp"
#include "net/node_state.hpp"

namespace troupe::net {

// Each answers once any revocation has been stored.

Response post_kick(NodeState& node, std::string_view body);
Response post_revoke(NodeState& node, std::string_view body);

}  // namespace troupe::net
