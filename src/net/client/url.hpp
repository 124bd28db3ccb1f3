#pragma once

#include "net/web_socket.hpp"

namespace troupe::net {

/// Where a world's WebSocket is. `ca_file` is as in `ClientOptions`.
[[nodiscard]] Result<SocketAddress> address_of(std::string_view url, const std::string& ca_file);

}  // namespace troupe::net
