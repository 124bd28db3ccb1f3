#include "devices/vector/web/http_client.hpp"

#include <fmt/core.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <memory>
#include <optional>
#include <system_error>

#include "base/text.hpp"
#include "devices/address.hpp"
#include "disk/system.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::devices::vector {
namespace {

using Clock = std::chrono::steady_clock;

/// 50 kB a second, which is a poor Wi-Fi link.
constexpr auto time_per_byte = std::chrono::microseconds(20);

tl::unexpected<Diagnostic> system_failure(int error) {
  return failure("", lower_case(std::generic_category().message(error)));
}

/// A socket that never waits past its deadline.
class TimedSocket {
 public:
  explicit TimedSocket(Time timeout) : deadline_(Clock::now() + std::chrono::microseconds(timeout.us)) {}

  [[nodiscard]] Result<void> connect(const std::string& host, std::uint16_t port) {
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &first) != 0)
      return failure("", "no machine has this name");
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(first, ::freeaddrinfo);
    int error = 0;
    for (const addrinfo* address = first; address != nullptr; address = address->ai_next) {
      error = connect(*address);
      if (error == 0) return {};
    }
    return system_failure(error);
  }

  /// A server that refuses a request may hang up part-way, so a failure is left for `receive` to find.
  void send(std::string_view bytes) {
    while (!bytes.empty() && wait_for(POLLOUT)) {
      const ssize_t sent = ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0) return;
      bytes.remove_prefix(sent);
      deadline_ += time_per_byte * sent;
    }
  }

  [[nodiscard]] Result<HttpReply> receive() {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (bytes.size() <= limits::file_bytes) {
      if (!wait_for(POLLIN)) return system_failure(ETIMEDOUT);
      const ssize_t size = std::max<ssize_t>(::recv(socket_.number(), block.data(), block.size(), 0), 0);
      bytes.append(block.data(), size);
      deadline_ += time_per_byte * size;
      if (auto reply = reply_in(bytes, size == 0)) return std::move(*reply);
    }
    return failure("", "its answer is too long");
  }

 private:
  /// 0, or an `errno` value.
  int connect(const addrinfo& address) {
    socket_ = Descriptor(::socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (!socket_ ||
        (::connect(socket_.number(), address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS))
      return errno;
    if (!wait_for(POLLOUT)) return ETIMEDOUT;
    int error = 0;
    socklen_t size = sizeof error;
    return ::getsockopt(socket_.number(), SOL_SOCKET, SO_ERROR, &error, &size) == 0 ? error : errno;
  }

  bool wait_for(short event) {
    pollfd watched{socket_.number(), event, 0};
    while (true) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now()).count();
      const int ready = left > 0 ? ::poll(&watched, 1, static_cast<int>(left)) : 0;
      if (ready >= 0 || errno != EINTR) return ready > 0;
    }
  }

  Descriptor socket_;
  Clock::time_point deadline_;
};

}  // namespace

Result<HttpReply> exchange(const std::string& host, std::uint16_t port, const HttpRequest& request) {
  TimedSocket socket(request.timeout);
  return socket.connect(host, port).and_then([&] {
    // In version 1.0, no answer comes in chunks.
    socket.send(fmt::format("{} {} HTTP/1.0\r\nHost: {}\r\nContent-Length: {}\r\n\r\n{}", request.method,
                            request.target, authority_of(host, port), request.body.size(), request.body));
    return socket.receive();
  });
}

}  // namespace troupe::devices::vector
