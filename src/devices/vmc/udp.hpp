#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe::devices::vmc {

struct Address {
  std::string host;
  std::uint16_t port = 0;

  bool operator==(const Address&) const = default;
};

/// From "HOST", "PORT" or "HOST:PORT". An IPv6 host needs brackets only before a port. What is left out is
/// taken from `usual`.
[[nodiscard]] Result<Address> parse_address(std::string_view text, const Address& usual);

/// Sends datagrams to one address, whether or not anything listens there, and never waits.
class UdpSender {
 public:
  [[nodiscard]] static Result<UdpSender> open(const Address& address);

  UdpSender(UdpSender&& other) noexcept;
  ~UdpSender();

  /// One for which the network has no room just now is dropped.
  [[nodiscard]] Result<void> send(std::string_view datagram) const;

 private:
  UdpSender() = default;

  int socket_ = -1;
  sockaddr_storage peer_{};
  socklen_t peer_size_ = 0;
};

}  // namespace troupe::devices::vmc
