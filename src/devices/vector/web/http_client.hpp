#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "devices/vector/web/http_reply.hpp"
#include "troupe/base/time.hpp"

namespace troupe::devices::vector {

struct HttpRequest {
  std::string_view method;
  std::string target;  ///< Escaped already.
  std::string_view body;
  Time timeout = 4000_ms;  ///< It grows with the bytes that are carried.
};

/// One plain request on a connection of its own. It follows no redirect, and uses no proxy.
[[nodiscard]] Result<HttpReply> exchange(const std::string& host, std::uint16_t port,
                                         const HttpRequest& request);

}  // namespace troupe::devices::vector
