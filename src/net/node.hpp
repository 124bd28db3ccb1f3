#pragma once

#include <memory>

#include "net/founding.hpp"
#include "net/http_server.hpp"
#include "net/keeper.hpp"

namespace troupe::net {

struct NodeState;

/// Is given a node whose world is still empty.
using MakeKeeper = std::function<Result<std::unique_ptr<Keeper>>(NodeState&, Seed)>;

/// For a node that has all of the world.
[[nodiscard]] Result<std::unique_ptr<Keeper>> keep_alone(NodeState& node, Seed seed);

/// Serves one world: its workers' sockets, its routes and its storage.
class Node {
 public:
  /// Loads the world, and stores what the options add to it.
  [[nodiscard]] static Result<Node> open(NodeOptions options, std::unique_ptr<Storage> storage,
                                         HttpServer server, const MakeKeeper& make_keeper = keep_alone);

  Node(Node&& other) noexcept;
  Node& operator=(Node&& other) noexcept;
  ~Node();

  /// The calling thread becomes the world's, until `stop`. Fails if the last changes could not be stored.
  /// `on_open` is called when workers can first join.
  [[nodiscard]] Result<void> run(std::function<void()> on_open = {});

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
