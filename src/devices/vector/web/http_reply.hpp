#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe::devices::vector {

struct HttpReply {
  int status = 0;
  std::string body;

  [[nodiscard]] bool is_success() const { return status / 100 == 2; }
};

/// From all that a connection has given so far. Empty if there is more to come.
std::optional<Result<HttpReply>> reply_in(std::string_view bytes, bool is_closed);

}  // namespace troupe::devices::vector
