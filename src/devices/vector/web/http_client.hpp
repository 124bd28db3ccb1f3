#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"

namespace troupe::devices::vector {

struct HttpRequest {
  std::string_view method;
  std::string target;  ///< Escaped already.
  std::string_view body;
  Time timeout = 4000_ms;  ///< It grows with the bytes that are carried.
};

struct HttpReply {
  int status = 0;
  std::string body;

  [[nodiscard]] bool is_success() const { return status / 100 == 2; }
};

/// One plain request on a connection of its own. It follows no redirect, and uses no proxy.
[[nodiscard]] Result<HttpReply> exchange(const std::string& host, std::uint16_t port,
                                         const HttpRequest& request);

}  // namespace troupe::devices::vector
