#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/event_loop.hpp"
#include "net/http.hpp"
#include "net/tls.hpp"

namespace troupe::net {

class Stream;

/// Carries binary messages, here called frames, on its loop's thread. No call of it calls back at once.
class WebSocket {
 public:
  enum class Arrival { frame, text, too_large, closed };
  /// The bytes last until the next `receive`.
  using Receiver = std::function<void(Arrival, std::string_view frame)>;

  virtual ~WebSocket() = default;

  /// Asks for one frame, and nothing is read meanwhile. After any other arrival, only `close` is of use.
  virtual void receive(std::size_t most_bytes, Receiver receiver) = 0;
  /// Never waits. What the other side is not ready for is queued.
  virtual void send(std::string_view frame) = 0;
  /// Forgets the frames of which nothing has been sent.
  virtual void drop_queue() = 0;
  /// Sends what is queued, for a few seconds at most, and closes. It need not be kept meanwhile.
  virtual void close() = 0;

  [[nodiscard]] virtual std::size_t queued_bytes() const = 0;
  /// How long the oldest frame has been queued.
  [[nodiscard]] virtual Clock::duration lag(Clock::time_point now) const = 0;
  /// WebSocket's own headers and pings count too.
  [[nodiscard]] virtual std::uint64_t bytes_read() const = 0;
};

using Opened = std::function<void(Result<std::shared_ptr<WebSocket>>)>;

/// Answers a request that has been read from `stream`.
void accept_web_socket(std::shared_ptr<Stream> stream, const Request& request, Opened opened);

struct SocketAddress {
  std::string host;  ///< A name, or an address with no brackets.
  std::string port;
  std::string target;
  std::optional<Tls> tls;
};

void connect_web_socket(EventLoop& loop, const SocketAddress& address, const Opened& opened);

}  // namespace troupe::net
