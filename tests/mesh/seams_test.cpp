#include <fmt/format.h>

#include "mesh/wishes.hpp"
#include "network.hpp"

namespace troupe::world::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

const std::string all_with_alpha = R"({"constraint": {"component_constraint": [1000]}, "count_only": true})";

request::Update ping(EntityId entity, int number, RequestId id = 0) {
  return {id, entity, alpha,
          update_of(alpha, fmt::format(
                               R"({{"fields": {{"value": {0}}}, "events": [{{"ping": {{"number": {0}}}}}]}})",
                               number))};
}

request::Update move(EntityId entity, double x) {
  return {0, entity, component::position, {position_data({x, 0, 0})}};
}

std::vector<int> pings_heard_by(const Client& client) {
  std::vector<int> numbers;
  for (const op::ComponentUpdate& update : client.heard<op::ComponentUpdate>()) {
    for (const std::string_view event : wire::all_bytes_of(update.update.events, 1))
      numbers.push_back(static_cast<int>(wire::number_of(event, 1)));
  }
  return numbers;
}

TEST(Seams, EveryViewAgreesWithBruteForceWithinThreeTicks) {
  const char* asked = std::getenv("TROUPE_SEEDS");
  const int seeds = asked != nullptr ? std::stoi(asked) : 3;
  int events_heard = 0;
  std::uint64_t arrivals = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    Network network({.precision_m = Venue::precision_m,
                     .cell_m = 7.0 + seed % 3 * 9,
                     .handover = milliseconds(seed % 3 * 100),
                     .layers = {{"physics", {{{-20, -20}, {20, -20}, {0, 20}}}}}});
    Rounds rounds(network, seed);
    for (int round = 1; round <= 40; ++round) {
      EXPECT_LE(rounds.play(), 3);
      EXPECT_EQ(rounds.ticks_with_two_writers, 0);
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", round " << round;
    }
    events_heard += rounds.events_heard;
    for (const int node : {0, 1, 2}) arrivals += network.mesh(node).survey().arrivals;
  }
  EXPECT_GT(events_heard, 30 * seeds);
  EXPECT_GT(arrivals, 30 * seeds);
}

class Mesh : public testing::Test {
 protected:
  Network network;
  Client& writer = network.join({"writer", "physics"}, 0);
  Client& watcher = network.watch(2);
  EntityId entity = network.add(thing({16, 0, 0}, only("writer")));
};

TEST_F(Mesh, AnEntityThatCrossesBordersKeepsItsStateItsWriterAndEveryEvent) {
  network.send(writer,
               request::Update{0, entity, alpha, update_of(alpha, R"({"fields": {"scratch": [7]}})")});
  std::vector<int> expected;
  std::vector<int> heard;
  for (int step = 1; step <= 105; ++step) {
    if (step <= 100) {
      network.send(writer, move(entity, 16 + step * 2.5));
      network.send(writer, ping(entity, expected.emplace_back(step)));
    }
    network.tick();
    for (const int number : pings_heard_by(watcher)) heard.push_back(number);
    for (const Client* client : {&writer, &watcher}) {
      EXPECT_THAT(client->heard<op::CriticalSection>(), IsEmpty()) << client->story();
      EXPECT_THAT(client->heard<op::Gap>(), IsEmpty());
    }
  }
  EXPECT_EQ(heard, expected);
  EXPECT_EQ(watcher.data(entity, alpha), data_of(alpha, R"({"value": 100, "scratch": [7]})"));
  EXPECT_GE(network.mesh(2).survey().arrivals, 5);
}

TEST_F(Mesh, OneThatWalksAlongABorderStaysPut) {
  for (int step = 0; step < 20; ++step) {
    network.send(writer, move(entity, step % 2 == 0 ? 23.9 : 24.1));
    network.tick();
  }
  EXPECT_EQ(network.mesh(1).survey().departures, 0);
}

TEST_F(Mesh, ACommandGoesByWayOfTheHolderToTheWritersNodeAndBack) {
  const std::string payload = value_of("test.Ping", R"({"number": 4})");
  network.send(watcher, request::Command{9, entity, alpha, 1, {}, payload});
  network.tick(3);
  const op::CommandRequest asked = writer.heard<op::CommandRequest>().at(0);
  EXPECT_EQ(asked.caller, watcher.login.id);
  network.send(writer, request::Answer{asked.request, false, asked.payload});
  network.tick(2);
  EXPECT_EQ(watcher.heard<op::Response>().at(0).request, 9);
  EXPECT_EQ(watcher.heard<op::Response>().at(0).payload, payload);
}

TEST_F(Mesh, RequestsFindEntitiesThatTheirNodeHasNoCopyOf) {
  Client& stranger = network.join({"stranger", "client"}, 0);
  const EntityId unseen = network.add(thing({32, 0, 0}));
  EXPECT_EQ(network.ask(stranger, ping(unseen, 1, 1)).status, Status::authority_lost);
  EXPECT_EQ(network.ask(stranger, request::Delete{2, unseen}).status, Status::success);
  EXPECT_EQ(network.ask(stranger, request::Delete{3, unseen}).status, Status::not_found);
  EXPECT_EQ(network.ask(stranger, request::Delete{4, 12345}).status, Status::not_found);
}

TEST_F(Mesh, AQueryCountsEachEntityOnceEvenAsItCrosses) {
  network.add(thing({32, 0, 0}));
  network.add(thing({0, 0, 0}, {}, only("writer")));
  const request::Query count{1, value_of("troupe.EntityQuery", all_with_alpha)};
  for (int step = 1; step < 12; ++step) {
    network.send(writer, move(entity, 16 * step));
    network.tick(step % 3);
    EXPECT_EQ(network.ask(watcher, count).number, 2);
  }
  EXPECT_EQ(network.ask(writer, count).number, 3);
}

TEST_F(Mesh, ALaterConnectionReplacesAWorkerOnAnotherNode) {
  Client& again = network.join({"writer", "physics"}, 2);
  network.tick(4);
  EXPECT_EQ(writer.dismissal.value().parting, Parting::replaced);
  EXPECT_EQ(again.authority(entity, alpha), Authority::authoritative);
}

TEST_F(Mesh, ATetheredEntityGoesWithItsWorkerFromWhicheverNodeHasIt) {
  const EntityId avatar = must(network.world(0).create(thing({32, 0, 0})));
  network.world(0).tether(avatar, writer.key);
  network.tick(6);
  ASSERT_EQ(network.world(2).totals().entities, 1);
  network.leave(writer);
  network.tick(2);
  EXPECT_EQ(network.world(2).totals().entities, 0);
}

TEST_F(Mesh, ALostPacketIsNoticedTheStateRepairedAndTheGapTold) {
  network.loses = [](int from, int to) { return from == 1 && to == 2; };
  network.send(writer, ping(entity, 1));
  network.tick();
  network.loses = {};
  network.tick(10);
  EXPECT_THAT(pings_heard_by(watcher), IsEmpty());
  ASSERT_THAT(watcher.heard<op::Gap>(), SizeIs(1));
  EXPECT_EQ(watcher.heard<op::Gap>()[0].entity, entity);
  EXPECT_THAT(watcher.heard<op::RemoveEntity>(), IsEmpty());
  EXPECT_EQ(watcher.data(entity, alpha), data_of(alpha, R"({"value": 1})"));
}

TEST_F(Mesh, AnEventLostOnItsWayToTheHolderIsAGapToo) {
  network.loses = [](int from, int to) { return from == 0 && to == 1; };
  network.send(writer, ping(entity, 1));
  network.tick();
  network.loses = {};
  network.tick(12);
  EXPECT_THAT(pings_heard_by(watcher), IsEmpty());
  EXPECT_THAT(watcher.heard<op::Gap>(), testing::Contains(testing::Field(&op::Gap::entity, entity)));
}

TEST_F(Mesh, AnEventLostAtAnyPointOfAHandoverIsAGap) {
  for (int turn = 0; turn < 16; ++turn) {
    const int mute = turn / 2 % 2;  // The old holder, or the new.
    network.send(writer, move(entity, turn % 2 == 0 ? 0 : 16));
    network.tick(turn / 4);
    network.loses = [&](int from, int to) { return from == mute && to == 2; };
    network.send(writer, ping(entity, turn));
    network.tick(4);
    std::size_t signs = pings_heard_by(watcher).size();
    network.loses = {};
    network.tick(12);
    for (const op::Gap& gap : watcher.heard<op::Gap>()) signs += gap.entity == entity ? 1 : 0;
    EXPECT_GT(signs + pings_heard_by(watcher).size(), 0) << turn;
  }
}

TEST_F(Mesh, AWriteThatIsHeldUpDoesNotOutliveTheAuthorityThatItWasSentWith) {
  const auto acl_for = [&](std::string_view id) {
    return acl_data({anyone,
                     {{component::acl, only(watcher.login.id)},
                      {component::position, only("writer")},
                      {alpha, only(id)}}});
  };
  network.send(writer, request::AddComponent{0, entity, component::acl, acl_for("writer")});
  network.send(writer, move(entity, 32));
  network.tick();
  network.loses = [](int from, int to) { return from == 0 && to == 1; };
  network.tick(8);
  network.send(writer, ping(entity, 1, 1));
  for (const std::string_view id : {"nobody", "writer"})
    ASSERT_EQ(network.ask(watcher, request::AddComponent{2, entity, component::acl, acl_for(id)}).status,
              Status::success);
  network.loses = {};
  network.tick(60);
  EXPECT_EQ(writer.authority(entity, alpha), Authority::authoritative);
  EXPECT_EQ(watcher.data(entity, alpha), data_of(alpha, "{}"));
}

TEST_F(Mesh, AKickOfAnotherNodesWorkerOutlivesALostPacket) {
  network.loses = [](int from, int to) { return from == 2 && to == 0; };
  network.world(2).dismiss("writer", {Parting::kicked, "out"});
  network.tick();
  network.loses = {};
  network.tick(12);
  EXPECT_EQ(writer.dismissal.value().parting, Parting::kicked);
  for (const int node : {0, 1, 2}) EXPECT_EQ(network.world(node).login_of("writer"), nullptr);
}

TEST_F(Mesh, ANodeThatLetsGoLeavesEvenTransientFields) {
  const std::string fields = R"({"value": 3, "scratch": [7]})";
  network.send(writer, request::Update{0, entity, alpha, update_of(alpha, R"({"fields": )" + fields + "}")});
  network.tick();
  network.kill(1, true);
  network.tick(4);
  EXPECT_EQ(network.world(0).totals().entities, 2);
  EXPECT_EQ(watcher.data(entity, alpha), data_of(alpha, fields));
}

TEST_F(Mesh, ViewsComeRightAfterAnyLoss) {
  Dice dice{std::mt19937(1)};
  std::vector<EntityId> all{entity};
  while (all.size() < 8) all.push_back(network.add(thing(dice.place(40), only("writer"))));
  for (int storm = 0; storm < 10; ++storm) {
    network.loses = [&](int /*from*/, int /*to*/) { return dice.chance(10); };
    for (int step = 0; step < 30; ++step) {
      network.send(writer, move(dice.pick(all), dice.below(80)));
      network.send(writer, ping(dice.pick(all), step));
      network.tick();
    }
    network.loses = {};
    network.tick(60);
    for (const EntityId id : all) {
      EXPECT_EQ(network.ask(writer, ping(id, storm + 100, 1)).status, Status::success);
      network.tick(2);
      for (const ComponentId component : {alpha, component::position})
        EXPECT_EQ(watcher.data(id, component), writer.data(id, component));
    }
    EXPECT_EQ(network.world(0).totals().entities + network.world(1).totals().entities +
                  network.world(2).totals().entities,
              all.size() + 1);
  }
}

TEST_F(Mesh, ADeadNodesEntitiesStayInViewAndLoseTheirWritersUntilAnotherHasThem) {
  ASSERT_EQ(network.ask(writer, ping(entity, 5, 1)).status, Status::success);
  network.kill(1);
  EXPECT_EQ(writer.authority(entity, alpha), Authority::none);
  EXPECT_THAT(watcher.sees(), testing::Contains(entity));
  network.tick(4);
  EXPECT_THAT(watcher.heard<op::Gap>(), SizeIs(1));
  EXPECT_THAT(watcher.heard<op::RemoveEntity>(), IsEmpty());
  EXPECT_EQ(watcher.data(entity, alpha), data_of(alpha, R"({"value": 5})"));
  EXPECT_EQ(network.ask(writer, ping(entity, 6, 1)).status, Status::success);
}

TEST_F(Mesh, ASilentNodeMakesAnswersFailAndNeverFalse) {
  network.loses = [](int from, int to) { return from == 1 || to == 1; };
  network.tick(50);
  EXPECT_EQ(network.ask(watcher, request::Query{1, value_of("troupe.EntityQuery", all_with_alpha)}).status,
            Status::internal_error);
  EXPECT_EQ(network.ask(watcher, request::Delete{2, 12345}).status, Status::internal_error);
}

TEST_F(Mesh, ANodeWhoseLeaseHasEndedChangesNothing) {
  const std::string before = watcher.data(entity, alpha);
  network.mesh(1).set_lease_end(network.now);
  EXPECT_THAT(network.ask(writer, ping(entity, 1, 1)).message, HasSubstr("no lease"));
  EXPECT_EQ(watcher.data(entity, alpha), before);
  EXPECT_EQ(network.ask(watcher, request::Query{2, value_of("troupe.EntityQuery", all_with_alpha)}).status,
            Status::internal_error);
}

TEST_F(Mesh, WithoutStorageNothingIsAcknowledgedAndNothingChangesNodes) {
  network.is_storage_down = true;
  const op::Response response = network.ask(writer, ping(entity, 1, 1));
  EXPECT_EQ(response.status, Status::internal_error);
  EXPECT_THAT(response.message, HasSubstr("the database is down"));
  network.send(writer, move(entity, 32));
  network.send(writer, ping(entity, 2));
  network.tick(5);
  EXPECT_THAT(pings_heard_by(watcher), ElementsAre(2));
  EXPECT_EQ(network.mesh(1).survey().departures, 0);
  network.is_storage_down = false;
  network.tick(4);
  EXPECT_EQ(network.mesh(2).survey().arrivals, 1);
}

TEST(Wishes, OneThatNoNodeCouldHaveMadeIsIgnored) {
  Testbed bed;
  const EntityId id = bed.add(thing({}));
  const Slot slot = bed.world.parts().entities.find(id).value();
  mesh::Demand demand(bed.world.parts());
  demand.take(1, {.added = {{mesh::Wish::area, 0, INT64_MIN, INT64_MIN, INT64_MAX, INT64_MAX},
                            {mesh::Wish::area, 0, 0, 5, INT64_MAX, -5}}});
  EXPECT_EQ(demand.wishing_for(slot), 0);
  demand.take(1, {.added = {{mesh::Wish::area, 0, -(1 << 30), -(1 << 30), 1 << 30, 1 << 30}}});
  EXPECT_EQ(demand.wishing_for(slot), 1);
}

}  // namespace
}  // namespace troupe::world::test
