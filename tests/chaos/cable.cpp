#include "cable.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <list>

#include "support/local_cluster.hpp"

namespace troupe::chaos {
namespace {

sockaddr_in on_loopback(std::uint16_t port) {
  return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

class Connection {
 public:
  Connection(int client, std::uint16_t port)
      : ends_{client, ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
    const sockaddr_in address = on_loopback(port);
    // If this fails, so does the first read.
    std::ignore = ::connect(ends_[1], reinterpret_cast<const sockaddr*>(&address), sizeof address);
    const int yes = 1;
    for (const int end : ends_) ::setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    for (const int end : ends_) ::close(end);
  }

  void add_to(std::vector<pollfd>& awaited) const {
    for (const int from : {0, 1})
      awaited.push_back(held_[from].empty() ? pollfd{ends_[from], POLLIN, 0}
                                            : pollfd{ends_[1 - from], POLLOUT, 0});
  }

  /// False once it has ended.
  bool carry(int from) {
    std::string& held = held_[from];
    if (held.empty()) {
      std::array<char, 1 << 14> block;  // NOLINT(*-member-init)
      const ssize_t size = ::recv(ends_[from], block.data(), block.size(), MSG_DONTWAIT);
      if (size <= 0) return size < 0 && errno == EAGAIN;
      held.assign(block.data(), size);
    }
    const ssize_t sent = ::send(ends_[1 - from], held.data(), held.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) held.erase(0, sent);
    return sent > 0 || errno == EAGAIN;
  }

 private:
  std::array<int, 2> ends_;
  std::array<std::string, 2> held_;  // By the end that sent it.
};

}  // namespace

Cable::Cable(const std::string& service_url)
    : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)), url_(service_url) {
  sockaddr_in address = on_loopback(0);
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (::bind(listener_, general, size) != 0 || ::listen(listener_, 64) != 0 ||
      ::getsockname(listener_, general, &size) != 0)
    throw std::runtime_error("a cable cannot listen");
  const std::uint16_t service_port = test::LocalCluster::port_in(service_url);
  url_.replace(url_.rfind(':') + 1, std::to_string(service_port).size(),
               std::to_string(ntohs(address.sin_port)));
  thread_ = std::thread([this, service_port] { run(service_port); });
}

Cable::~Cable() {
  is_ending_ = true;
  thread_.join();
  ::close(listener_);
}

void Cable::run(std::uint16_t service_port) {
  constexpr int glance_ms = 50;
  std::list<Connection> connections;
  while (!is_ending_) {
    std::vector<pollfd> awaited{{listener_, POLLIN, 0}};
    for (const Connection& connection : connections) connection.add_to(awaited);
    ::poll(awaited.data(), is_cut_ ? 0 : awaited.size(), glance_ms);
    if (is_cut_) continue;
    if (must_drop_.exchange(false)) connections.clear();
    if (awaited[0].revents != 0)
      connections.emplace_back(::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC), service_port);
    connections.remove_if(
        [](Connection& connection) { return !connection.carry(0) || !connection.carry(1); });
  }
}

}  // namespace troupe::chaos
