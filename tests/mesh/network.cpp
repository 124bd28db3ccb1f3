#include "network.hpp"

#include <fmt/format.h>

namespace troupe::world::test {

struct Network::Node final : Outbox {
  struct Wire final : mesh::Post {
    Wire(std::deque<Packet>& queue, NodeId its_id) : packets(queue), id(its_id) {}
    void send(NodeId to, std::string_view packet) override {
      packets.push_back({id, to, std::string(packet)});
    }

    std::deque<Packet>& packets;
    NodeId id;
  };

  Node(std::deque<Packet>& packets, NodeId id, const Settings& settings)
      : wire(packets, id), world(test_schema(), settings), mesh(world, wire, id, shard_m) {}

  void send(WorkerKey worker, std::string_view frame) override { clients.at(worker)->take(frame); }
  void dismiss(WorkerKey worker, const op::Disconnect& why) override { clients.at(worker)->dismissal = why; }

  Wire wire;
  World world;
  mesh::Mesh mesh;
  std::map<WorkerKey, Client*> clients;
  std::optional<mesh::Consignment> unstored;
  bool is_alive = true;
};

Network::Network(const Settings& settings) : tick_(settings.tick) {
  for (mesh::Shard shard = 0; shard < mesh::shard_count; ++shard)
    directory_.holders[shard] = 1 + shard % mesh::shards_across % 3;
  for (const NodeId id : directory_.nodes) {
    mesh::Mesh& mesh = nodes_.emplace_back(std::make_unique<Node>(packets_, id, settings))->mesh;
    mesh.supply_ids(static_cast<EntityId>(id << 20), static_cast<EntityId>((id + 1) << 20));
    mesh.set_lease_end(Time::endless());
    mesh.follow(directory_, now);
  }
  tick(2);
}

Network::~Network() = default;

World& Network::world(int node) {
  return nodes_[node]->world;
}

mesh::Mesh& Network::mesh(int node) {
  return nodes_[node]->mesh;
}

Client& Network::join(Login login, int node) {
  login.permissions = {.create = true, .remove = true, .query = true, .system = login.permissions.system};
  Client& client = clients_.emplace_back(Client{world(node).join(login, now), std::move(login)});
  node_of_[&client] = node;
  return *(nodes_[node]->clients[client.key] = &client);
}

void Network::leave(Client& client) {
  world(node_of_.at(&client)).leave(client.key);
}

void Network::send(const Client& client, const Request& request) {
  world(node_of_.at(&client)).handle(client.key, request, now);
}

op::Response Network::ask(const Client& client, const Request& request) {
  send(client, request);
  for (int ticks = 0; ticks < 200; ++ticks) {
    tick();
    if (const auto responses = client.heard<op::Response>(); !responses.empty()) return responses.front();
  }
  throw std::runtime_error("no response came");
}

EntityId Network::add(schema::Entity entity) {
  const EntityId id = must(world(0).create(std::move(entity)));
  tick(6);
  return id;
}

Client& Network::watch(int node) {
  Client& client = join({fmt::format("watcher{}", clients_.size()), "client"}, node);
  const Requirement own = only(client.login.id);
  add({0,
       {{component::acl, acl_data({own, {{component::position, own}}})},
        {component::position, position_data({})},
        {component::interest, interest_of({query(R"({"component_constraint": [54]})")})}}});
  return client;
}

void Network::kill(int node, bool lets_go) {
  if (lets_go) {
    mesh(node).let_go(now);
    store(*nodes_[node]);
  }
  const NodeId id = nodes_[node]->wire.id;
  nodes_[node]->is_alive = false;
  tick(static_cast<int>(milliseconds(5000) / tick_));
  std::erase(directory_.nodes, id);
  std::replace(directory_.holders.begin(), directory_.holders.end(), id, NodeId{1});
  for (auto& entry : storage_) {
    if (entry.second.owner == id) entry.second.owner = 0;
  }
  for (const auto& each : nodes_) each->mesh.follow(directory_, now);
}

void Network::deliver() {
  for (const auto& node : nodes_) node->mesh.flush(now);
  for (; !packets_.empty(); packets_.pop_front()) {
    const Packet packet = packets_.front();
    const int from = static_cast<int>(packet.from) - 1;
    const int to = static_cast<int>(packet.to) - 1;
    if (nodes_[from]->is_alive && nodes_[to]->is_alive && !(loses && loses(from, to)))
      mesh(to).receive(packet.from, packet.bytes, now);
  }
}

void Network::store(Node& node) {
  if (!node.unstored) node.unstored = node.mesh.take_consignment(true);
  if (!node.unstored) return;
  if (is_storage_down) return node.mesh.stalled("the database is down");
  const mesh::Consignment consignment = *std::exchange(node.unstored, {});
  const auto put = [&](const mesh::Row& row, NodeId owner) {
    const auto [stored, is_new] = storage_.try_emplace(row.entity.id);
    EXPECT_TRUE(is_new || stored->second.owner == node.wire.id) << "another node holds " << row.entity.id;
    stored->second = {owner, row};
  };
  for (const mesh::Row& row : consignment.saved) put(row, node.wire.id);
  for (const mesh::Row& row : consignment.put_down) put(row, 0);
  for (const EntityId id : consignment.dropped) storage_.erase(id);
  node.mesh.stored(consignment.serial);
}

void Network::take_up(Node& node) {
  if (is_storage_down || !node.mesh.is_ready()) return;
  std::vector<mesh::Arrival> arrivals;
  for (auto& [id, stored] : storage_) {
    if (stored.owner != 0 || directory_.holders[stored.row.shard] != node.wire.id) continue;
    stored.owner = node.wire.id;
    arrivals.push_back({++term_, stored.row});
  }
  EXPECT_THAT(node.mesh.take_up(std::move(arrivals), now).items, testing::IsEmpty());
}

void Network::tick(int count) {
  for (Client& client : clients_) {
    client.frames.clear();
    client.ops.clear();
  }
  const auto on_each = [&](const std::function<void(Node&)>& work) {
    for (const auto& node : nodes_) {
      if (node->is_alive) work(*node);
    }
    deliver();
  };
  for (; count > 0; --count) {
    deliver();
    now += tick_;
    on_each([&](Node& node) { node.world.tick(now, node); });
    on_each([&](Node& node) { store(node); });
    on_each([&](Node& node) { take_up(node); });
    on_each([&](Node& node) { node.mesh.look_ahead(now); });
  }
}

}  // namespace troupe::world::test
