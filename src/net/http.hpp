#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "troupe/base/json.hpp"

// HTTP's messages as plain values.

namespace troupe::net {

enum class Status {
  ok = 200,
  redirect = 307,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  length_required = 411,
  precondition_failed = 412,
  too_large = 413,
  unprocessable = 422,
  precondition_required = 428,
  too_many_requests = 429,
  headers_too_large = 431,
  internal_error = 500,
  unavailable = 503,
};

using Fields = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;  ///< HEAD arrives as GET, and its response loses its body on the way out.
  std::string path;    ///< With its escapes undone.
  Fields query;        ///< Likewise.
  Fields headers;      ///< Names are in lower case. The values of a repeated header are joined by commas.
  std::string body;
  std::string peer;  ///< The address that it came from, as `sender_of` gives it.
  bool is_head = false;

  [[nodiscard]] std::optional<std::string_view> header(std::string_view name) const;
  /// Empty if it is absent.
  [[nodiscard]] std::string_view parameter(std::string_view name) const;
};

struct Response {
  Status status = Status::ok;
  Fields headers;
  std::string body;
  std::shared_ptr<const std::string> shared_body;  ///< If set, it takes the place of `body`.
  std::optional<std::size_t> size_for_head;        ///< Lets a reply to HEAD do without its body.
};

/// A request with no headers or body yet. `target` is as on the request line, such as `/a%20b?x=1`.
Request request_for(std::string_view method, std::string_view target);

Response plain_text(Status status, std::string text);

Response json_reply(const Json& json);

/// Bytes that a browser will neither show nor run, whatever they are.
Response bytes_reply(std::string bytes);

/// A host and port as a URL has them.
std::string authority_of(std::string_view host, std::string_view port);

/// The Content-Type of a web page's file, by the end of its name.
std::string_view content_type_of(std::string_view name);

/// The Content-Security-Policy of our pages.
inline constexpr const char* page_policy =
    "default-src 'self' blob: data:; script-src 'self' blob: 'wasm-unsafe-eval'; style-src 'self' "
    "'unsafe-inline'; "
    "object-src 'none'; frame-src 'none'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

}  // namespace troupe::net
