#pragma once

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <string>

namespace troupe::test {

/// Sends `bytes` as they are to a port of this machine, and returns all that comes back until it closes.
inline std::string round_trip(int port, std::string_view bytes) {
  const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const bool is_sent = ::connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
                       ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  std::string received;
  std::array<char, 1 << 16> block{};
  for (ssize_t size = 0; is_sent && (size = ::recv(socket, block.data(), block.size(), 0)) > 0;)
    received.append(block.data(), size);
  ::close(socket);
  if (!is_sent) throw std::runtime_error("the request could not be sent");
  return received;
}

struct HttpReply {
  explicit HttpReply(const std::string& text)
      : status(std::stoi(text.substr(text.find(' ')))),
        head(text.substr(0, text.find("\r\n\r\n") + 2)),
        body(text.substr(head.size() + 2)) {}

  /// Empty if it is absent.
  [[nodiscard]] std::string header(const std::string& name) const {
    const std::size_t found = head.find("\n" + name + ": ");
    if (found == std::string::npos) return {};
    const std::size_t start = found + name.size() + 3;
    return head.substr(start, head.find('\r', start) - start);
  }

  int status;
  std::string head;
  std::string body;
};

/// `line` is a method and a target. Each of `headers` ends in CRLF.
inline HttpReply request(int port, std::string_view line, std::string_view headers,
                         std::string_view body = {}) {
  return HttpReply(
      round_trip(port, fmt::format("{} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", line,
                                   body.size(), headers, body)));
}

}  // namespace troupe::test
