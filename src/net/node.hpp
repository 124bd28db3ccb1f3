#pragma once

#include <memory>

#include "net/http_server.hpp"
#include "net/node_options.hpp"
#include "net/storage.hpp"

namespace troupe::net {

/// Serves one world: its workers' sockets, its routes and its storage.
class Node {
 public:
  /// Loads the world, and stores what the options add to it.
  [[nodiscard]] static Result<Node> open(NodeOptions options, std::unique_ptr<Storage> storage,
                                         HttpServer server);

  Node(Node&& other) noexcept;
  Node& operator=(Node&& other) noexcept;
  ~Node();

  /// The calling thread becomes the world's, until `stop`. Fails if the last changes could not be stored.
  [[nodiscard]] Result<void> run();

  /// Tells the workers, and makes `run` return. Any thread may call it.
  void stop();

  /// SIGINT or SIGTERM will call `stop`, once.
  void stop_on_interrupt();

 private:
  class Parts;
  explicit Node(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe::net
