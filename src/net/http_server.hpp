#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "net/http.hpp"
#include "troupe/base/diagnostic.hpp"

namespace troupe::net {

/// What a server does with requests.
struct Service {
  /// Sees each request before its body is read, and may turn it away. It must not block.
  std::function<std::optional<Response>(const Request&)> screen;
  /// Answers those that were let in. It may block, and runs on several threads at once.
  std::function<Response(const Request&)> respond;
  Fields headers;  ///< Added to each response that lacks them.
  std::size_t most_body_bytes = 0;
};

/// Speaks HTTP/1.1, so that nothing else needs a socket library.
class HttpServer {
 public:
  /// Only this machine can connect. Port 0 is any that is free.
  [[nodiscard]] static Result<HttpServer> listen_on_loopback(std::uint16_t port);

  HttpServer(HttpServer&& other) noexcept;
  HttpServer& operator=(HttpServer&& other) noexcept;
  ~HttpServer();

  [[nodiscard]] std::uint16_t port() const;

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
