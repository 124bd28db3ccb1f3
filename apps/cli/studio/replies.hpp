#pragma once

#include "net/http.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/json.hpp"

namespace troupe::cli {

net::Response json_reply(const Json& json);

/// Bytes that a browser will neither show nor run, whatever they are.
net::Response bytes_reply(std::string bytes);

/// Its body is the diagnostic, as JSON. `file` replaces the diagnostic's own, which is a path on this
/// machine.
net::Response refusal(net::Status status, Diagnostic diagnostic, std::string_view file);

}  // namespace troupe::cli
