#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <mutex>

#include "net/web_socket.hpp"

namespace troupe::cli {

/// Plays pages' scores on this machine's devices: the latest that was asked for, and only while its page is
/// there. It is used on the loop's thread, and never holds that up.
///
/// Each playing has a socket, whose frames are JSON. The page sends an order, as `play_order` takes it, and
/// then any frame in answer to each ping. To stop, it sends "stop", or closes the socket. It is sent:
///
///     {"type": "start", "now_ms", "in_ms", "report"}   the devices start this long after that Unix time
///     {"type": "ping"}
///     {"type": "end", "report"}                        they have been let go, or could not be had
class Playings {
 public:
  /// It refers to `loop`.
  Playings(net::EventLoop& loop, std::filesystem::path folder);
  /// Waits until every device has been let go.
  ~Playings();

  void accept(std::shared_ptr<net::WebSocket> socket);

  void stop_all();

 private:
  struct Playing;

  void listen(const std::shared_ptr<Playing>& playing);
  void watch(const std::shared_ptr<Playing>& playing);
  void begin(const std::shared_ptr<Playing>& playing, std::string order);

  net::EventLoop& loop_;
  std::filesystem::path folder_;
  std::mutex devices_;  // Held by the thread whose turn it is.
  std::list<std::shared_ptr<Playing>> begun_;
};

}  // namespace troupe::cli
