#pragma once

#include <string>

#include "net/http.hpp"
#include "net/node_state.hpp"

namespace troupe::net {

/// From the body of a request.
[[nodiscard]] Result<Guest> read_guest(std::string_view body);

/// Gives guests their tokens.
class GuestRoute {
 public:
  explicit GuestRoute(NodeState& node);

  /// A world without guests needs an `invitation`: a token of any of its worker types.
  Response post(const Request& request, std::string_view invitation);

 private:
  /// On the world's thread.
  Response admit(const Guest& guest, const std::string& address, std::string_view invitation);

  NodeState& node_;
  Allowances logins_;
};

}  // namespace troupe::net
