#include "studio/replies.hpp"

#include <array>

#include "base/text.hpp"

namespace troupe::cli {

Json as_json(const Diagnostic& diagnostic) {
  constexpr std::array severities{"note", "warning", "error"};
  return Json::Object{{"severity", severities.at(static_cast<std::size_t>(diagnostic.severity))},
                      {"file", as_utf8(diagnostic.file)},
                      {"place", as_utf8(diagnostic.place)},
                      {"cause", as_utf8(diagnostic.cause)},
                      {"remedy", as_utf8(diagnostic.remedy)}};
}

net::Response json_reply(const Json& json) {
  return {.headers = {{"Content-Type", "application/json"}}, .body = to_compact_text(json)};
}

net::Response bytes_reply(std::string bytes) {
  return {.headers = {{"Content-Type", "application/octet-stream"}, {"Content-Security-Policy", "sandbox"}},
          .body = std::move(bytes)};
}

net::Response refusal(net::Status status, Diagnostic diagnostic, std::string_view file) {
  diagnostic.file = file;
  net::Response response = json_reply(as_json(diagnostic));
  response.status = status;
  return response;
}

}  // namespace troupe::cli
