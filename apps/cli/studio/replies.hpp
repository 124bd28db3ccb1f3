#pragma once

#include "net/http.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/json.hpp"

namespace troupe::cli {

using net::bytes_reply;
using net::json_reply;

/// Its body is the diagnostic, as JSON. `file` replaces the diagnostic's own, which is a path on this
/// machine.
net::Response refusal(net::Status status, Diagnostic diagnostic, std::string_view file);

}  // namespace troupe::cli
