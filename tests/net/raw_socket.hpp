#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include "worker.hpp"
#include "world/protocol.hpp"

namespace troupe::test {

/// A WebSocket to a port of this machine that sends whatever it is given, and reads only when asked.
class RawSocket {
 public:
  enum Opcode : char { text = 1, binary = 2, ping = 9, pong = 10 };

  /// Each of `headers` ends in CRLF.
  explicit RawSocket(int port, const std::string& headers = "") {
    const int small_buffer = 16 << 10;
    ::setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &small_buffer, sizeof small_buffer);
    const timeval patience{.tv_sec = 60};
    ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      throw std::runtime_error("there is no server");
    write(
        "GET /world HTTP/1.1\r\nHost: a\r\nOrigin: https://elsewhere.example\r\nUpgrade: "
        "websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n" +
        headers + "\r\n");
    for (std::string head; !head.ends_with("\r\n\r\n");) head += read(1);
  }
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket() { ::close(socket_); }

  static std::string bytes_of(const world::ClientMessage& message) {
    std::string bytes;
    world::append(bytes, message);
    return bytes;
  }

  void write(std::string_view bytes) const { ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

  /// With a mask of zeros.
  void send_frame(std::string_view payload, Opcode opcode = binary) const {
    const int length_bytes = payload.size() < 126 ? 0 : (payload.size() < 65'536 ? 2 : 8);
    std::string frame{static_cast<char>(0x80 | opcode), static_cast<char>(0x80 | payload.size())};
    if (length_bytes != 0) frame[1] = length_bytes == 2 ? '\xFE' : '\xFF';
    for (int i = length_bytes - 1; i >= 0; --i) frame += static_cast<char>(payload.size() >> (8 * i));
    write(frame.append(4, '\0').append(payload));
  }

  void send(const world::ClientMessage& message) const { send_frame(bytes_of(message)); }

  void log_in(const std::string& token) {
    send(world::Hello{.token = token});
    next<op::Welcome>();
  }

  /// Skips messages of other kinds.
  template <class Kind>
  Kind next() {
    while (true) {
      while (unread_.empty()) unread_ = wire::Reader(frame_ = read_frame());
      const world::ServerMessage message = must(world::read_server_message(unread_));
      if (const Kind* found = std::get_if<Kind>(std::get_if<world::Op>(&message))) return *found;
    }
  }

 private:
  [[nodiscard]] std::string read(std::size_t size) const {
    std::string bytes(size, '\0');
    if (size != 0 && ::recv(socket_, bytes.data(), size, MSG_WAITALL) != std::ssize(bytes))
      throw std::runtime_error("the connection has ended");
    return bytes;
  }

  /// Empty for one of WebSocket's own.
  [[nodiscard]] std::string read_frame() const {
    const std::string head = read(2);
    std::size_t size = head[1] & 0x7F;
    if (size >= 126) {
      for (const unsigned char byte : read(std::exchange(size, 0) == 126 ? 2 : 8)) size = size << 8 | byte;
    }
    const std::string payload = read(size);
    return (head[0] & 0x0F) == binary ? payload : "";
  }

  int socket_ = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::string frame_;
  wire::Reader unread_{{}};
};

}  // namespace troupe::test
