#include "studio/routes.hpp"

#include <fmt/core.h>

#include <memory>

#include "base/text.hpp"
#include "studio/decoding.hpp"
#include "studio/devices.hpp"
#include "studio/replies.hpp"
#include "studio/store.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;
using net::Request;
using net::Response;
using net::Status;

Response allow_only(const char* methods) {
  return {.status = Status::method_not_allowed, .headers = {{"Allow", methods}}};
}

/// Removes `prefix` from `route`, if it is there.
bool take(std::string_view& route, std::string_view prefix) {
  if (!route.starts_with(prefix)) return false;
  route.remove_prefix(prefix.size());
  return true;
}

/// A browser logs each failing status as an error, though a missing or changed file is an ordinary answer. So
/// a request may ask for the status in a header instead.
Response with_status_as_asked(const Request& request, Response response) {
  if (request.header("troupe-status") != "in-header") return response;
  response.headers["Troupe-Status"] = std::to_string(static_cast<int>(response.status));
  response.status = Status::ok;
  return response;
}

class Routes {
 public:
  explicit Routes(const Places& places)
      : places_(places), page_(places.page), files_(places.folder), drafts_(places.drafts) {}

  Response respond(std::string_view route, const Request& request) {
    if (take(route, "api/files/")) return file(route, request);
    if (take(route, "api/drafts/")) return draft(route, request);
    if (route == "api/score" || route == "api/sound") {
      if (request.method != "POST") return allow_only("POST");
      const std::string_view name = request.parameter("name");
      return route == "api/score" ? import_score(request.body, places_.folder, name)
                                  : decode_sound(request.body, name);
    }
    if (request.method != "GET") return allow_only("GET");
    if (route == "api/devices") return list_devices();
    if (route == "api/device") return read_device_name(request.parameter("name"));
    if (route.starts_with("assets/courier-")) return courier(route, request.parameter("world"));
    return route == "site.json" ? site() : page(route.empty() ? "index.html" : route);
  }

 private:
  [[nodiscard]] Response site() const {
    return json_reply(Json::Object{
        {"server", true}, {"folder", as_utf8(places_.folder.string())}, {"open", places_.first_file}});
  }

  [[nodiscard]] Response page(std::string_view path) const {
    Response response = page_.read(path);
    if (response.status == Status::ok)
      response.headers = {{"Content-Type", std::string(net::content_type_of(path))}};
    return response;
  }

  /// A worker has the policy of its own script. This one may reach the world that the user has named, and
  /// nothing else.
  [[nodiscard]] Response courier(std::string_view path, std::string_view origin) const {
    constexpr std::string_view http = "http";
    std::string_view host = origin;
    const bool is_web = take(host, "http://") || take(host, "https://");
    if (!is_web || host.empty() ||
        host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.:") != std::string_view::npos)
      return net::plain_text(Status::unprocessable, "The world must be named by an http or https origin.");
    Response response = page(path);
    response.headers["Content-Security-Policy"] =
        fmt::format("default-src 'none'; connect-src {} ws{}", origin, origin.substr(http.size()));
    return response;
  }

  Response file(std::string_view path, const Request& request) {
    if (request.method == "GET") return path.empty() ? files_.list() : files_.read(path);
    return request.method == "PUT" ? files_.write_if_unchanged(path, request) : allow_only("GET, PUT");
  }

  [[nodiscard]] Response draft(std::string_view name, const Request& request) const {
    std::error_code error;
    if (fs::create_directories(places_.drafts, error))
      fs::permissions(places_.drafts, fs::perms::owner_all, error);
    if (error) {
      return refusal(Status::unprocessable,
                     {.cause = "drafts cannot be kept: " + lower_case(error.message()),
                      .remedy = "set XDG_STATE_HOME to a folder that you can write"},
                     places_.drafts.string());
    }
    if (request.method == "GET") return name.empty() ? drafts_.list() : drafts_.read(name);
    if (request.method == "PUT") return drafts_.write(name, request.body);
    return request.method == "DELETE" ? drafts_.remove(name) : allow_only("GET, PUT, DELETE");
  }

  Places places_;
  Store page_;
  Store files_;
  Store drafts_;
};

}  // namespace

net::Service studio_service(const Places& places, const Gate& gate, Playings& playings) {
  return {.screen = [gate](const Request& request) { return gate.refusal(request); },
          .respond =
              [gate, routes = std::make_shared<Routes>(places)](const Request& request) {
                return with_status_as_asked(request, routes->respond(gate.route_of(request), request));
              },
          .headers = {{"Cache-Control", "no-store"},
                      {"Content-Security-Policy", net::page_policy},
                      {"Cross-Origin-Opener-Policy", "same-origin"},
                      {"Cross-Origin-Resource-Policy", "same-origin"},
                      {"Referrer-Policy", "same-origin"},
                      {"X-Content-Type-Options", "nosniff"}},
          .most_body_bytes = limits::avatar_bytes,
          .socket_path = gate.path_of("api/play"),
          .open_socket = [&playings](std::shared_ptr<net::WebSocket> socket,
                                     const std::string& /*peer*/) { playings.accept(std::move(socket)); }};
}

}  // namespace troupe::cli
