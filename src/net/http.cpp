#include "net/http.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/percent.hpp"

namespace troupe::net {
namespace {

/// Removes the text up to the first `separator`, and that too, and returns the text.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string form_decoded(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), '+', ' ');
  return percent_decoded(spaced);
}

}  // namespace

std::optional<std::string_view> Request::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::nullopt : std::optional<std::string_view>(found->second);
}

std::string_view Request::parameter(std::string_view name) const {
  const auto found = query.find(name);
  return found == query.end() ? std::string_view() : found->second;
}

Request request_for(std::string_view method, std::string_view target) {
  Request request{.method = std::string(method), .path = percent_decoded(take_until(target, '?'))};
  while (!target.empty()) {
    std::string_view pair = take_until(target, '&');
    const std::string name = form_decoded(take_until(pair, '='));
    request.query[name] = form_decoded(pair);
  }
  return request;
}

Response plain_text(Status status, std::string text) {
  return {status, {{"Content-Type", "text/plain; charset=utf-8"}}, std::move(text) + "\n"};
}

Response json_reply(const Json& json) {
  return {.headers = {{"Content-Type", "application/json"}}, .body = to_compact_text(json)};
}

Response bytes_reply(std::string bytes) {
  return {.headers = {{"Content-Type", "application/octet-stream"}, {"Content-Security-Policy", "sandbox"}},
          .body = std::move(bytes)};
}

std::string authority_of(std::string_view host, std::string_view port) {
  const bool is_ipv6 = host.find(':') != std::string_view::npos;
  return is_ipv6 ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

std::string_view content_type_of(std::string_view name) {
  struct Kind {
    std::string_view extension;
    std::string_view type;
  };
  static constexpr std::array kinds{
      Kind{".html", "text/html; charset=utf-8"},
      Kind{".css", "text/css; charset=utf-8"},
      Kind{".js", "text/javascript"},
      Kind{".mjs", "text/javascript"},
      Kind{".json", "application/json"},
      Kind{".wasm", "application/wasm"},
      Kind{".svg", "image/svg+xml"},
      Kind{".png", "image/png"},
      Kind{".woff2", "font/woff2"},
  };
  for (const Kind& kind : kinds) {
    if (name.ends_with(kind.extension)) return kind.type;
  }
  return "application/octet-stream";
}

}  // namespace troupe::net
