// The world's protocol in both directions, and what a cluster's nodes tell each other.

#include "mesh/letters.hpp"
#include "mesh/network.hpp"
#include "targets.hpp"
#include "world/testbed.hpp"

namespace troupe::fuzz {
namespace {

using namespace world;
using namespace world::test;

constexpr EntityId first_thing = 100;

schema::Entity thing_called(EntityId id, Coordinates at, const Requirement& writers) {
  schema::Entity entity = thing(at, writers);
  entity.id = id;
  return entity;
}

/// Two workers take turns. A ping ends a tick and a turn, and a hello is a reconnection. Their own views
/// refuse whatever the world should not have sent.
bool serve(std::string_view bytes, Testbed& bed) {
  std::array workers{&bed.join("a", "client", all_permissions), &bed.join("b")};
  bed.watch({query(R"({"component_constraint": [54]})")});
  bed.add(thing_called(first_thing, {}, only("a")));
  bed.add(thing_called(first_thing + 1, {3, 0, 4}, anyone));
  const auto end_tick = [&] {
    if (const std::optional<Changes> changes = bed.world.take_changes(true))
      bed.world.committed(changes->serial);
    bed.tick();
  };
  end_tick();
  wire::Reader reader(bytes);
  for (int count = 0; count < 200 && !reader.empty(); ++count) {
    Result<ClientMessage> message = read_client_message(reader);
    if (!message) break;
    if (auto* request = std::get_if<Request>(&*message)) {
      bed.world.handle(workers[0]->key, std::move(*request), bed.now);
    } else if (std::holds_alternative<Hello>(*message)) {
      workers[0] = &bed.join(workers[0]->login);
    } else {
      std::swap(workers[0], workers[1]);
      end_tick();
    }
  }
  for (int ticks = 0; ticks < 3; ++ticks) end_tick();
  return !reader.failed();
}

bool use_requests(std::string_view bytes) {
  Testbed bed;
  return serve(bytes, bed);
}

std::vector<Request> every_request() {
  const std::string sphere = R"({"sphere_constraint": [{"center": {"x": 1}, "radius": 20}]})";
  const std::string nested = R"({"or_constraint": [{"entity_id_constraint": [101]}, {"and_constraint": [
    {"relative_box_constraint": [{"edge_length": {"x": 9, "y": 9, "z": 9}}]}, {"component_constraint": [1000]}]}]})";
  const std::string interest =
      interest_of({query(sphere), query(nested, R"("result_component_id": [54, 1000], "frequency": [5])"),
                   query(R"({"relative_cylinder_constraint": [{"radius": 50}]})")});
  const std::string ping = value_of("test.Ping", R"({"number": 3})");
  return {
      request::AddComponent{1, first_thing, component::interest, interest},
      request::Update{2, first_thing, alpha,
                      update_of(alpha, R"({"fields": {"tags": [1], "note": []}, "events": [{"ping": {}}]})")},
      request::Update{0, first_thing, component::position, {position_data({40, 1, -2})}, true},
      request::Command{3, first_thing + 1, beta, 1, 100_ms, ping},
      request::Answer{1, false, ping},
      request::Reserve{4, 2},
      request::Create{5, thing({1, 2, 3}, anyone)},
      request::Query{6, value_of("troupe.EntityQuery", R"({"constraint": {"component_constraint": [54]}})")},
      request::AddComponent{7, first_thing, component::acl, acl_data({anyone, {{alpha, only("b")}}})},
      request::Release{first_thing, alpha},
      request::RemoveComponent{8, first_thing + 1, beta},
      request::Delete{9, first_thing + 1}};
}

Seeds requests() {
  Seeds seeds(1);
  for (const Request& request : every_request()) {
    append(seeds.emplace_back(), request);
    append(seeds[0], request);
    for (int turns = 0; turns < 2; ++turns) append(seeds[0], Ping{});
  }
  append(seeds[0], Hello{});
  return seeds;
}

bool use_ops(std::string_view bytes) {
  Replica replica;
  std::vector<Op> ops;
  for (wire::Reader reader(bytes); !reader.empty();) {
    Result<ServerMessage> message = read_server_message(reader);
    if (!message || !replica.apply(std::move(*message), ops)) return false;
  }
  replica.clear(ops);
  return true;
}

/// All that each of the workers hears.
Seeds ops() {
  Testbed bed;
  Client& worker = bed.join("a", "client", all_permissions);
  bed.watch({query(R"({"component_constraint": [54]})")});
  for (const EntityId id : {first_thing, first_thing + 1}) bed.add(thing_called(id, {}, only("a")));
  Seeds seeds(bed.clients.size());
  for (const Request& request : every_request()) {
    bed.tick();
    for (std::size_t each = 0; each < seeds.size(); ++each) {
      for (const std::string& frame : bed.clients[each].frames) seeds[each] += frame;
    }
    bed.send(worker, request);
  }
  return seeds;
}

/// They come to the first node, in a new round of its link with the second, and as a whole packet from the
/// third.
bool use_letters(std::string_view bytes) {
  std::ignore = mesh::read_baggage(bytes);
  Network network;
  network.join({"a", "client"}, 0);
  must(network.world(0).create(thing_called(first_thing, {}, only("a"))));
  network.watch(0);
  std::string packet;
  for (const std::uint64_t number : {1000, 0, 0, 0}) wire::put_varint(packet, number);
  const std::uint64_t repairs = network.mesh(0).survey().repairs;
  network.mesh(0).receive(2, packet.append(bytes), network.now);
  const bool was_read = network.mesh(0).survey().repairs <= repairs + 1;
  network.mesh(0).receive(3, bytes, network.now);
  network.tick(4);
  return was_read;
}

Seeds letters() {
  using namespace mesh::letter;
  constexpr EntityId worker = 7;
  constexpr EntityId ghost = first_thing + 1;
  std::string opening;
  for (const mesh::Letter& letter : std::vector<mesh::Letter>{
           Joined{{"b", "client", {"tall"}, all_permissions}, worker},
           Wishes{true, {{mesh::Wish::area, 0, -1, -1, 1, 1}, {mesh::Wish::component, alpha}}},
           Whole{9, thing_called(ghost, {16, 0, 0}, anyone), {{alpha, worker}}}, CaughtUp{}})
    mesh::append(opening, letter);
  std::vector<mesh::Letter> others{Moved{ghost, {17, 0, 0}},
                                   Updated{ghost, alpha, update_of(alpha, R"({"fields": {"value": 2}})")},
                                   Hidden{ghost},
                                   Leaving{ghost},
                                   Left{worker},
                                   Dismissal{worker},
                                   Cleared{ghost},
                                   Reply{worker},
                                   Seek{first_thing},
                                   Found{ghost, true},
                                   Poll{1, worker},
                                   Findings{}};
  for (Request& request : every_request())
    others.emplace_back(Errand{first_thing, 2, worker, std::move(request)});
  Seeds seeds;
  for (const mesh::Letter& letter : others) mesh::append(seeds.emplace_back(opening), letter);
  return seeds;
}

}  // namespace

std::vector<Target> world_targets() {
  return {{"requests", use_requests, requests}, {"ops", use_ops, ops}, {"letters", use_letters, letters}};
}

}  // namespace troupe::fuzz
