#include "devices/vmc/marionette.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <utility>

namespace troupe::test {
namespace {

template <class SocketAddress>
SocketAddress bound(int socket, SocketAddress address) {
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  return bind(socket, general, size) == 0 && getsockname(socket, general, &size) == 0 ? address
                                                                                      : SocketAddress{};
}

}  // namespace

// liblo would listen on every interface, so it is handed the datagrams of a socket that does not.
Marionette::Marionette(bool is_ipv6)
    : socket_(socket(is_ipv6 ? AF_INET6 : AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0)),
      parser_(lo_server_new_with_proto((folder_ / "osc").c_str(), LO_UNIX, nullptr)) {
  port = ntohs(
      is_ipv6 ? bound(socket_, sockaddr_in6{.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback}).sin6_port
              : bound(socket_, sockaddr_in{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}})
                    .sin_port);
  const auto handler = [](const char* path, const char* types, lo_arg** arguments, int /*count*/,
                          lo_message /*message*/, void* self) {
    static_cast<Marionette*>(self)->hear(std::string(path) + " " + types, arguments);
    return 0;
  };
  lo_server_add_method(parser_, nullptr, nullptr, handler, this);
}

Marionette::~Marionette() {
  lo_server_free(parser_);
  close(socket_);
}

void Marionette::receive(Time now) {
  now_ = now;
  std::string datagram(65536, '\0');
  for (ssize_t size = 0; (size = recv(socket_, datagram.data(), datagram.size(), 0)) > 0;) {
    largest_datagram = std::max(largest_datagram, static_cast<std::size_t>(size));
    EXPECT_EQ(lo_server_dispatch_data(parser_, datagram.data(), static_cast<std::size_t>(size)), size);
  }
}

void Marionette::hear(const std::string& message, lo_arg** arguments) {
  const auto name = [&] { return std::string(reinterpret_cast<const char*>(arguments[0])); };
  const auto number = [&](int index) { return arguments[index]->f; };
  const auto bone = [&] {
    return Shown::Bone{{number(1), number(2), number(3)}, {number(4), number(5), number(6), number(7)}};
  };
  if (message == "/VMC/Ext/OK i") {
    coming_.loaded = arguments[0]->i;
  } else if (message == "/VMC/Ext/T f") {
    coming_.time_s = number(0);
  } else if (message == "/VMC/Ext/Root/Pos sfffffff") {
    coming_.roots[name()] = bone();
  } else if (message == "/VMC/Ext/Bone/Pos sfffffff") {
    EXPECT_TRUE(coming_.bones.emplace(name(), bone()).second) << name() << " came twice";
  } else if (message == "/VMC/Ext/Blend/Val sf") {
    EXPECT_TRUE(coming_.blends.emplace(name(), number(1)).second) << name() << " came twice";
  } else {
    EXPECT_EQ(message, "/VMC/Ext/Blend/Apply ");
    coming_.arrival = now_;
    frames.push_back(std::exchange(coming_, {}));
  }
}

}  // namespace troupe::test
