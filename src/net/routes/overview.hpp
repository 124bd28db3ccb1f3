#pragma once

#include "net/http.hpp"
#include "net/node_state.hpp"

// What an operator may look at. The world's thread only copies, and the caller's makes the text.

namespace troupe::net {

Response get_overview(NodeState& node);
Response get_entity(NodeState& node, std::string_view id);
Response get_snapshot(NodeState& node, std::string_view format);

}  // namespace troupe::net
