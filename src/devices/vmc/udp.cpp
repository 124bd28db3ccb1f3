#include "devices/vmc/udp.hpp"

#include <fmt/core.h>
#include <netdb.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "devices/address.hpp"

namespace troupe::devices::vmc {
namespace {

constexpr const char* forms = "write HOST, PORT or HOST:PORT, with brackets round an IPv6 host";

std::string last_error() {
  return lower_case(std::generic_category().message(errno));
}

/// Most receivers listen on IPv4 alone, even where their host's name has both kinds of address.
const addrinfo& preferred(const addrinfo& first) {
  for (const addrinfo* each = &first; each != nullptr; each = each->ai_next)
    if (each->ai_family == AF_INET) return *each;
  return first;
}

}  // namespace

Result<Address> parse_address(std::string_view text, const Address& usual) {
  const bool is_port = !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
  const std::optional<AddressParts> parts = is_port ? AddressParts{{}, text} : split_address(text);
  const auto is_foreign = [](unsigned char letter) { return letter <= ' ' || letter == '/'; };
  if (!parts || std::any_of(text.begin(), text.end(), is_foreign))
    return failure({}, in_quotes(text) + " is no address", forms);

  Address address = usual;
  if (!parts->host.empty()) address.host = parts->host;
  if (!parts->port) return address;
  const std::optional<std::uint16_t> port = port_in(*parts->port);
  if (!port) return failure({}, in_quotes(*parts->port) + " is no port", "give a number from 1 to 65535");
  address.port = *port;
  return address;
}

Result<UdpSender> UdpSender::open(const Address& address) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICSERV;
  hints.ai_socktype = SOCK_DGRAM;
  addrinfo* found = nullptr;
  const int error = getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &found);
  if (error != 0) {
    return failure({},
                   fmt::format("the host {} was not found: {}", in_quotes(address.host),
                               lower_case(gai_strerror(error))),
                   "check its spelling, or give its IP address");
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  const addrinfo& peer = preferred(*found);

  // It is left unconnected, since a connected socket would fail for as long as nothing listens.
  UdpSender sender;
  sender.socket_ = socket(peer.ai_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (sender.socket_ < 0) return failure({}, "no socket could be opened: " + last_error());
  std::memcpy(&sender.peer_, peer.ai_addr, peer.ai_addrlen);
  sender.peer_size_ = peer.ai_addrlen;
  return sender;
}

UdpSender::UdpSender(UdpSender&& other) noexcept
    : socket_(std::exchange(other.socket_, -1)), peer_(other.peer_), peer_size_(other.peer_size_) {}

UdpSender::~UdpSender() {
  if (socket_ >= 0) close(socket_);
}

Result<void> UdpSender::send(std::string_view datagram) const {
  const auto* peer = reinterpret_cast<const sockaddr*>(&peer_);
  if (sendto(socket_, datagram.data(), datagram.size(), 0, peer, peer_size_) >= 0) return {};
  if (errno == EAGAIN || errno == ENOBUFS || errno == EINTR) return {};
  return failure({}, "nothing can be sent there: " + last_error(), "check the address, and the network");
}

}  // namespace troupe::devices::vmc
