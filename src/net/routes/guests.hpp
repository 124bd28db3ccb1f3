#pragma once

#include <string>

#include "net/http.hpp"
#include "net/node_state.hpp"

namespace troupe::net {

/// Gives guests their tokens.
class GuestRoute {
 public:
  explicit GuestRoute(NodeState& node);

  Response post(const Request& request);

 private:
  /// On the world's thread.
  Response admit(const Guest& guest, const std::string& address);

  NodeState& node_;
  Allowances logins_;
};

}  // namespace troupe::net
