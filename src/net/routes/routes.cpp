#include "net/routes/routes.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/text.hpp"
#include "net/routes/assets.hpp"
#include "net/routes/expulsion.hpp"
#include "net/routes/guests.hpp"
#include "net/routes/overview.hpp"
#include "net/routes/pages.hpp"
#include "net/routes/replies.hpp"

namespace troupe::net {
namespace {

constexpr std::string_view socket_path = "/world";
constexpr std::string_view guest_path = "/guest";
constexpr std::string_view assets_path = "/assets/";
constexpr std::size_t most_json_bytes = 16 << 10;
/// A cluster's nodes come and go, and a page must be able to turn to any.
constexpr const char* other_nodes_policy = "; connect-src 'self' blob: data: http: https: ws: wss:";

struct Permission {
  std::string_view name;
  bool WorkerType::*is_granted = nullptr;
};
constexpr Permission anyone{};
constexpr Permission upload{"upload", &WorkerType::may_upload};
constexpr Permission operate{"operate", &WorkerType::may_operate};

/// Requests wait only behind those of their own lane.
enum class Lane { operators, uploads, asset_reads, others };

struct Route {
  std::string_view method;
  std::string_view path;  ///< If it ends in a slash, `respond` is given the rest.
  Permission needs;
  std::function<Response(const Request&, std::string_view rest)> respond;
  std::size_t most_body_bytes = most_json_bytes;

  [[nodiscard]] bool covers(std::string_view asked) const {
    return path.ends_with('/') ? asked.starts_with(path) : asked == path;
  }
};

std::string_view bearer_of(const Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view given = request.header("authorization").value_or("");
  return equal_ignoring_case(given.substr(0, scheme.size()), scheme) ? given.substr(scheme.size()) : "";
}

/// The hash that a GET or a HEAD names, or nothing. A bundler may put a page's files beside the assets.
std::optional<std::string_view> asset_asked_for(const Request& request) {
  if (request.method != "GET" || !request.path.starts_with(assets_path)) return std::nullopt;
  const std::string_view name = std::string_view(request.path).substr(assets_path.size());
  return is_hash(name) ? std::optional(name) : std::nullopt;
}

std::optional<Response> refusal_of_body(const Request& request, std::size_t most_bytes) {
  if (request.header("transfer-encoding"))
    return refusal(Status::length_required, "a body needs a Content-Length");
  const std::string_view stated = request.header("content-length").value_or("0");
  std::size_t size = SIZE_MAX;
  std::from_chars(stated.data(), stated.data() + stated.size(), size);
  if (size <= most_bytes) return std::nullopt;
  return refusal(Status::too_large, fmt::format("the body is larger than the limit of {} bytes", most_bytes));
}

/// Tokens are never sent unasked, as cookies are, so other sites' pages gain nothing by this. A guest needs
/// none, and so must come from our own page.
Response shared_with_other_origins(const Request& request, Response response) {
  if (request.path != guest_path) response.headers["Access-Control-Allow-Origin"] = "*";
  return response;
}

Response preflight() {
  return {.headers = {{"Access-Control-Allow-Methods", "GET, HEAD, PUT, POST"},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                      {"Access-Control-Allow-Private-Network", "true"},
                      {"Access-Control-Max-Age", "7200"}}};
}

class Routes {
 public:
  explicit Routes(NodeState& node)
      : node_(node),
        requests_(static_cast<double>(node.options.limits.requests_per_second),
                  static_cast<double>(node.options.limits.requests_per_second * burst_seconds)),
        assets_(node.storage, node.options.limits.asset_cache_bytes),
        guests_(node),
        pages_(node.options.pages) {}

  /// On the world's thread. What needs only that is answered here, and never waits behind an upload.
  [[nodiscard]] std::optional<Response> screen(const Request& request) {
    if (!requests_.spend_one(request.peer, node_.clock.now()))
      return refusal(Status::too_many_requests, "too many requests have come from this address");
    if (request.method == "GET" && request.path == socket_path) return std::nullopt;
    if (request.method == "OPTIONS") return preflight();
    if (request.method == "GET" && request.path == "/health") return health();
    if (request.method == "GET" && request.path == "/metrics")
      return Response{.headers = {{"Content-Type", "text/plain; version=0.0.4"}}, .body = metrics_of(node_)};
    if (const auto hash = asset_asked_for(request)) {
      if (auto response = assets_.from_memory(*hash)) return response;
    }
    const Route* route = route_of(request);
    if (route == nullptr) return refusal_of_method(request);
    if (route->needs.is_granted != nullptr) {
      const Result<Pass> pass = node_.logins.admit(bearer_of(request));
      if (!pass) return refusal(Status::unauthorized, pass.error().cause);
      if (!(pass->type.*route->needs.is_granted)) {
        return refusal(Status::forbidden, fmt::format(R"(the worker type {} lacks the permission "{}")",
                                                      in_quotes(pass->token.claims.type), route->needs.name));
      }
    }
    return refusal_of_body(request, route->most_body_bytes);
  }

  [[nodiscard]] Lane lane_of(const Request& request) const {
    const auto needed = route_of(request)->needs.is_granted;
    if (needed == operate.is_granted) return Lane::operators;
    if (needed == upload.is_granted) return Lane::uploads;
    return asset_asked_for(request) && !request.is_head ? Lane::asset_reads : Lane::others;
  }

  [[nodiscard]] Response respond(const Request& request) const {
    const Route& route = *route_of(request);
    return route.respond(request, std::string_view(request.path).substr(route.path.size()));
  }

 private:
  [[nodiscard]] const Route* route_of(const Request& request) const {
    const Route* first = nullptr;
    for (const Route& route : routes_) {
      if (first == nullptr && route.covers(request.path)) first = &route;
      if (first != nullptr && route.path == first->path && route.method == request.method) return &route;
    }
    return nullptr;
  }

  [[nodiscard]] Response refusal_of_method(const Request& request) const {
    std::vector<std::string_view> methods;
    std::string_view path;
    for (const Route& route : routes_) {
      if (path.empty() && route.covers(request.path)) path = route.path;
      if (route.path == path) methods.push_back(route.method);
    }
    if (methods.empty()) return refusal(Status::not_found, "there is no such page");
    Response response =
        refusal(Status::method_not_allowed, fmt::format("the method must be {}", fmt::join(methods, " or ")));
    response.headers["Allow"] = fmt::format("{}", fmt::join(methods, ", "));
    return response;
  }

  [[nodiscard]] Response health() const {
    if (node_.keeper->is_failing()) return refusal(Status::unavailable, "storage is failing");
    if (const auto reason = node_.keeper->why_closed()) return refusal(Status::unavailable, *reason);
    return json_reply(Json::Object{{"status", "ok"}});
  }

  [[nodiscard]] Response stage() const {
    Json::Object json = node_.options.stage;
    set(json, "name", node_.options.name);
    set(json, "guests", node_.options.guests.has_value());
    return json_reply(std::move(json));
  }

  using Rest = std::string_view;

  NodeState& node_;
  Allowances requests_;
  AssetRoutes assets_;
  GuestRoute guests_;
  PageRoute pages_;
  // The first path that covers a request is its own.
  const std::vector<Route> routes_{
      {"GET", "/stage.json", anyone, [this](const Request&, Rest) { return stage(); }},
      {"POST", guest_path, anyone,
       [this](const Request& request, Rest) { return guests_.post(request, bearer_of(request)); }},
      {"GET", assets_path, anyone,
       [this](const Request& request, Rest name) {
         if (!is_hash(name)) return pages_.get(Rest(request.path).substr(1));
         return request.is_head ? assets_.head(name) : assets_.get(name);
       }},
      {"PUT", assets_path, upload,
       [this](const Request& request, Rest hash) { return assets_.put(hash, request.body); },
       limits::asset_bytes},
      {"GET", "/operator/overview", operate, [this](const Request&, Rest) { return get_overview(node_); }},
      {"GET", "/operator/entities/", operate,
       [this](const Request&, Rest id) { return get_entity(node_, id); }},
      {"GET", "/operator/snapshot", operate,
       [this](const Request& request, Rest) { return get_snapshot(node_, request.parameter("format")); }},
      {"POST", "/operator/kick", operate,
       [this](const Request& request, Rest) { return post_kick(node_, request.body); }},
      {"POST", "/operator/revoke", operate,
       [this](const Request& request, Rest) { return post_revoke(node_, request.body); }},
      {"GET", "/", anyone, [this](const Request&, Rest path) { return pages_.get(path); }},
  };
};

}  // namespace

Service service_of(NodeState& node) {
  const auto routes = std::make_shared<Routes>(node);
  return {.screen = [routes](const Request& request) -> std::optional<Response> {
            std::optional<Response> response = routes->screen(request);
            if (!response) return std::nullopt;
            return shared_with_other_origins(request, std::move(*response));
          },
          .respond =
              [routes](const Request& request) {
                return shared_with_other_origins(request, routes->respond(request));
              },
          .lane_of = [routes](const Request& request) { return static_cast<int>(routes->lane_of(request)); },
          .headers = {{"Cache-Control", "no-store"},
                      {"Content-Security-Policy",
                       std::string(page_policy) + (node.keeper->survey() ? other_nodes_policy : "")},
                      {"Referrer-Policy", "no-referrer"},
                      {"X-Content-Type-Options", "nosniff"}},
          .most_body_bytes = SIZE_MAX,  // Each route has its own limit.
          .most_connections_per_address = node.options.limits.connections_per_address,
          .proxies = node.options.proxies,
          .socket_path = std::string(socket_path),
          .open_socket = [&node](std::shared_ptr<WebSocket> socket,
                                 const std::string& peer) { node.workers.open(std::move(socket), peer); }};
}

}  // namespace troupe::net
