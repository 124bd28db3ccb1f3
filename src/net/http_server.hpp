#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/event_loop.hpp"
#include "net/http.hpp"
#include "net/tls.hpp"
#include "net/web_socket.hpp"
#include "troupe/base/diagnostic.hpp"

namespace troupe::net {

/// What a server does with requests.
struct Service {
  /// Sees each request before its body is read, and may answer it. It must not block.
  std::function<std::optional<Response>(const Request&)> screen;
  /// Answers those that were let in. It may block, and runs on several threads at once.
  std::function<Response(const Request&)> respond;
  /// Each number has a queue and threads of its own for `respond`, so that slow requests hold up only their
  /// like. It must not block. If it is empty, there is one lane.
  std::function<int(const Request&)> lane_of;
  Fields headers;  ///< Added to each response that lacks them.
  std::size_t most_body_bytes = 0;
  std::size_t most_connections_per_address = SIZE_MAX;
  /// Canonical addresses whose X-Forwarded-For is believed, and whose connections are not counted.
  std::vector<std::string> proxies;

  /// If this is set, `open_socket` is given each WebSocket that is let in at that path.
  std::string socket_path;
  std::function<void(std::shared_ptr<WebSocket>, const std::string& peer)> open_socket;
};

struct Listening {
  std::string address = "127.0.0.1";
  std::uint16_t port = 0;  ///< 0 is any that is free.
  std::optional<Tls> tls;
};

/// Speaks HTTP/1.1, so that nothing else needs a socket library.
class HttpServer {
 public:
  [[nodiscard]] static Result<HttpServer> listen(const Listening& where);
  /// Only this machine can connect. Port 0 is any that is free.
  [[nodiscard]] static Result<HttpServer> listen_on_loopback(std::uint16_t port);

  HttpServer(HttpServer&& other) noexcept;
  HttpServer& operator=(HttpServer&& other) noexcept;
  ~HttpServer();

  [[nodiscard]] std::uint16_t port() const;
  /// It runs while the server does, and all but `respond` happens on it.
  [[nodiscard]] EventLoop& loop();

  /// Serves until `stop`, and lets any `respond` that has begun finish.
  void run(Service service);

  /// Any thread may call it.
  void stop();

 private:
  struct State;
  explicit HttpServer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace troupe::net
