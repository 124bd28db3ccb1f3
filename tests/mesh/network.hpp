#pragma once

#include <deque>
#include <functional>

#include "mesh/mesh.hpp"
#include "rounds.hpp"

namespace troupe::world::test {

/// Three nodes in one process, with a simulated clock, post and storage. They hold the columns of shards in
/// turn, so that x = 0, 16 and 32 are on nodes 0, 1 and 2.
class Network final : public Venue {
 public:
  explicit Network(const Settings& settings = {.precision_m = precision_m});
  ~Network() override;

  Client& join(Login login, int node) override;
  void leave(Client& client) override;
  void send(const Client& client, const Request& request) override;
  void tick() override { tick(1); }
  void tick(int count);
  [[nodiscard]] Time tick_length() const override { return tick_; }

  /// Ticks until the response.
  op::Response ask(const Client& client, const Request& request);
  /// Makes it on the first node, and waits until it is where it belongs.
  EntityId add(schema::Entity entity);
  /// A client that sees all that has a Position.
  Client& watch(int node);

  World& world(int node);
  mesh::Mesh& mesh(int node);
  /// It does nothing more, unless it `lets_go` first, and its shards go to the first.
  void kill(int node, bool lets_go = false);

  /// Whether a packet from one node to another is lost.
  std::function<bool(int from, int to)> loses;
  bool is_storage_down = false;
  Time now = milliseconds(1'000'000);

 private:
  struct Node;
  struct Packet {
    NodeId from = 0, to = 0;
    std::string bytes;
  };
  struct Stored {
    NodeId owner = 0;
    mesh::Row row;
  };

  void deliver();
  void store(Node& node);
  void take_up(Node& node);

  Time tick_;
  std::deque<Client> clients_;
  std::map<const Client*, int> node_of_;
  std::deque<Packet> packets_;
  std::map<EntityId, Stored> storage_;
  mesh::Directory directory_{{1, 2, 3}, 3};
  mesh::Term term_ = 3;
  std::vector<std::unique_ptr<Node>> nodes_;
};

}  // namespace troupe::world::test
