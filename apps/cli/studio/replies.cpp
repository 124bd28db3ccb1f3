#include "studio/replies.hpp"

#include "studio/call.hpp"

namespace troupe::cli {

net::Response json_reply(const Json& json) {
  return {.headers = {{"Content-Type", "application/json"}}, .body = to_compact_text(json)};
}

net::Response bytes_reply(std::string bytes) {
  return {.headers = {{"Content-Type", "application/octet-stream"}, {"Content-Security-Policy", "sandbox"}},
          .body = std::move(bytes)};
}

net::Response refusal(net::Status status, Diagnostic diagnostic, std::string_view file) {
  diagnostic.file = file;
  net::Response response = json_reply(studio::to_json(diagnostic));
  response.status = status;
  return response;
}

}  // namespace troupe::cli
