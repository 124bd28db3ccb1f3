#include "studio/replies.hpp"

#include "calls/call.hpp"

namespace troupe::cli {

net::Response refusal(net::Status status, Diagnostic diagnostic, std::string_view file) {
  diagnostic.file = file;
  net::Response response = json_reply(studio::to_json(diagnostic));
  response.status = status;
  return response;
}

}  // namespace troupe::cli
