#include <fmt/format.h>
#include <gmock/gmock.h>

#include "testbed.hpp"

namespace troupe::world::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string everything = R"({"component_constraint": [1000]})";

std::string at_hz(double hz, std::string_view components = "54, 1000") {
  return query(everything, fmt::format(R"("result_component_id": [{}], "frequency": [{}])", components, hz));
}

std::string ping(int number) {
  return fmt::format(R"({{"events": [{{"ping": {{"number": {}}}}}]}})", number);
}

std::vector<int> pings(const Client& client) {
  std::vector<int> numbers;
  for (const op::ComponentUpdate& op : client.heard<op::ComponentUpdate>()) {
    for (const std::string_view event : wire::all_bytes_of(op.update.events, 1))
      numbers.push_back(static_cast<int>(wire::number_of(event, 1)));
  }
  return numbers;
}

/// Those of entities 1 to 5 that a watcher at (10, 0, 0) sees in full.
std::vector<EntityId> matches(std::string_view constraint) {
  Testbed bed;
  for (const Coordinates at : {Coordinates{0, 0, 0}, {3, 0, 4}, {0, 100, 0}, {4, 0, 4}, {13, 0, 0}})
    bed.add(thing(at));
  const Client& watcher = bed.watch({query(constraint)}, {10, 0, 0});
  bed.tick();
  std::vector<EntityId> ids = watcher.sees();
  std::erase_if(ids, [&](EntityId id) { return !watcher.replica.entities().at(id).components.contains(50); });
  return ids;
}

constexpr EntityId own_id = 7;

TEST(Interest, EachOfTheElevenConstraintsMatchesAsSpecified) {
  EXPECT_THAT(matches(R"({"sphere_constraint": [{"radius": 5}]})"), ElementsAre(1, 2));
  EXPECT_THAT(matches(R"({"cylinder_constraint": [{"radius": 5}]})"), ElementsAre(1, 2, 3));
  EXPECT_THAT(matches(R"({"box_constraint": [{"edge_length": {"x": 8, "y": 2, "z": 8}}]})"),
              ElementsAre(1, 2, 4));
  EXPECT_THAT(matches(R"({"relative_sphere_constraint": [{"radius": 10}]})"),
              ElementsAre(1, 2, 4, 5, own_id));
  EXPECT_THAT(matches(R"({"relative_cylinder_constraint": [{"radius": 10}]})"),
              ElementsAre(1, 2, 3, 4, 5, own_id));
  EXPECT_THAT(matches(R"({"relative_box_constraint": [{"edge_length": {"x": 12, "z": 8}}]})"),
              ElementsAre(4, 5, own_id));
  EXPECT_THAT(matches(R"({"entity_id_constraint": [3]})"), ElementsAre(3));
  EXPECT_THAT(matches(R"({"component_constraint": [58]})"), ElementsAre(own_id));
  EXPECT_THAT(matches(R"({"self_constraint": [{}]})"), ElementsAre(own_id));
  const std::string two =
      R"([{"sphere_constraint": [{"radius": 5}]}, {"relative_sphere_constraint": [{"radius": 9}]}])";
  EXPECT_THAT(matches(R"({"and_constraint": )" + two + "}"), ElementsAre(2));
  EXPECT_THAT(matches(R"({"or_constraint": )" + two + "}"), ElementsAre(1, 2, 4, 5, own_id));
}

TEST(Interest, AnInfiniteEdgeLeavesItsAxisOut) {
  EXPECT_THAT(matches(R"({"box_constraint": [{"edge_length": {"x": "Infinity", "y": 1e300, "z": 1}}]})"),
              ElementsAre(1, 3, 5, own_id));
}

TEST(Interest, InvalidQueriesAreRefusedWithTheirPlace) {
  const std::string many =
      fmt::format(R"({{"or_constraint": [{}]}})", fmt::join(std::vector(300, everything), ","));
  const std::vector<std::pair<std::string, std::string>> cases{
      {query("{}"), "of no kind"},
      {query(R"({"and_constraint": []})"), "of no kind"},
      {query(R"({"entity_id_constraint": [1], "self_constraint": [{}]})"), "more than one kind"},
      {query(R"({"sphere_constraint": [{"radius": -1}]})"), "negative"},
      {query(R"({"relative_box_constraint": [{"edge_length": {"y": "NaN"}}]})"), "not a number"},
      {query(R"({"sphere_constraint": [{"center": {"x": "Infinity"}}]})"), "not a place"},
      {query(everything, R"("full_snapshot_result": [true], "result_component_id": [54])"), "not both"},
      {query(everything, R"("full_snapshot_result": [false])"), "result is unclear"},
      {query(everything, R"("result_component_id": [])"), "result is unclear"},
      {at_hz(0), "above 0"},
      {query(many), "limit of 256"},
  };
  Testbed bed;
  const Client& owner = bed.join("owner");
  const EntityId id = bed.add(thing({}, only("owner")));
  bed.tick();
  for (const auto& [text, cause] : cases) {
    const op::Response response = bed.ask(
        owner, request::AddComponent{1, id, component::interest, interest_of({query(everything), text})});
    EXPECT_EQ(response.status, Status::application_error) << text;
    EXPECT_THAT(response.message, testing::AllOf(HasSubstr(cause), HasSubstr("query 2 for component 54")));
    EXPECT_EQ(owner.story(), "");
  }
}

TEST(Interest, AQueryIsLiveOnlyWithAuthorityOverItsKey) {
  Testbed bed;
  const EntityId other = bed.add(thing({}));
  const Client& worker = bed.join("worker");
  schema::Entity entity = thing({}, only("worker"));
  entity.components[component::interest] = interest_of({query(everything)}, alpha);
  const EntityId id = bed.add(entity);
  bed.tick();
  EXPECT_THAT(worker.sees(), ElementsAre(other, id));
  bed.set_acl(worker, id, {anyone, {{beta, only("worker")}}});
  bed.tick();
  EXPECT_THAT(worker.sees(), ElementsAre(id));
}

TEST(Interest, AFrequencyLimitMergesUpdatesAndKeepsEveryEvent) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  const Client& slow = bed.watch({at_hz(5)});
  bed.tick();
  for (const char* fields : {R"({"value": 1, "tags": [1]})", R"({"note": ["n"]})", R"({"tags": []})"}) {
    bed.update(owner, id, alpha,
               fmt::format(R"({{"fields": {}, "events": [{{"ping": {{"number": 7}}}}]}})", fields));
    bed.move(owner, id, {1, 2, 3});
    bed.tick();
    EXPECT_EQ(slow.story(), "");
  }
  bed.tick();
  EXPECT_EQ(slow.story(), "1.54~ 1.1000~");
  EXPECT_EQ(slow.data(id, alpha), data_of(alpha, R"({"value": 1, "note": ["n"]})"));
  EXPECT_EQ(read_position(slow.data(id, component::position)), (Coordinates{1, 2, 3}));
  EXPECT_THAT(pings(slow), ElementsAre(7, 7, 7));
}

TEST(Interest, TheHighestFrequencyThatAsksForAComponentApplies) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  const Client& watcher = bed.watch({at_hz(1, "1000, 1001"), at_hz(10, "1000"), at_hz(2, "1000")});
  bed.tick();
  std::map<ComponentId, int> counts;
  for (int i = 0; i < 20; ++i) {
    for (const ComponentId component : {alpha, beta}) bed.update(owner, id, component, ping(i));
    bed.tick();
    for (const op::ComponentUpdate& op : watcher.heard<op::ComponentUpdate>()) ++counts[op.component];
  }
  EXPECT_EQ(counts, (std::map<ComponentId, int>{{alpha, 10}, {beta, 1}}));
}

TEST(Interest, HeldEventsArriveBeforeTheirEntityGoes) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  const Client& slow = bed.watch({at_hz(0.001, "1000")});
  bed.tick();
  bed.update(owner, id, alpha, ping(1));
  bed.tick();
  bed.update(owner, id, alpha, ping(2));
  bed.world.remove(id);
  bed.tick();
  EXPECT_EQ(slow.story(), "1.1000~ { -1.1000 -1 }");
  EXPECT_THAT(pings(slow), ElementsAre(1, 2));
}

TEST(Interest, OnlyTheNetChangeOfATickIsTold) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  const Client& watcher = bed.watch({query(R"({"sphere_constraint": [{"radius": 5}]})")}, {50, 0, 0});
  bed.tick();
  bed.world.remove(bed.add(thing({})));
  bed.move(owner, id, {99, 0, 0});
  bed.move(owner, id, {});
  bed.send(owner, request::RemoveComponent{0, id, beta});
  bed.send(owner, request::AddComponent{0, id, beta, data_of(beta, R"({"value": 3})")});
  bed.tick();
  EXPECT_EQ(watcher.story(), "1.1001~");
  bed.tick();
  EXPECT_TRUE(watcher.frames.empty());
}

TEST(Positions, TravelQuantisedWithoutDriftAndExactlyToThoseWhoAsk) {
  Testbed bed({.precision_m = 0.25});
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  const Client& rough = bed.watch({query(everything)});
  schema::Entity seat = thing({}, only("exact"));
  seat.components[component::interest] = interest_of({query(everything)});
  bed.add(seat);
  const Client& exact = bed.join({.id = "exact", .type = "client", .wants_exact_positions = true});
  bed.tick();
  for (int i = 1; i <= 99; ++i) {
    const Coordinates at{0.1 * i, -0.3 * i, i % 2 == 0 ? 1e9 : -1e9};
    bed.move(owner, id, at);
    bed.tick();
    EXPECT_EQ(read_position(exact.data(id, component::position)), at);
    const Coordinates told = read_position(rough.data(id, component::position));
    EXPECT_EQ(told, (Coordinates{std::floor(at.x * 4 + 0.5) / 4, std::floor(at.y * 4 + 0.5) / 4, at.z}));
  }
}

TEST(SlowClients, GetMergedUpdatesButStillHearOfWhatComesAndGoes) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  const Client& slow = bed.watch({query(everything, R"("result_component_id": [1000])")});
  bed.tick();
  bed.world.set_congested(slow.key, true);
  const EntityId added = bed.add(thing({}));
  for (int i = 0; i < 3; ++i) {
    bed.update(owner, id, alpha, ping(i));
    bed.tick();
    EXPECT_EQ(slow.story(), i == 0 ? fmt::format("{{ +{0} +{0}.1000 }}", added) : "");
  }
  bed.world.set_congested(slow.key, false);
  bed.tick();
  EXPECT_EQ(slow.story(), "1.1000~");
  EXPECT_THAT(pings(slow), ElementsAre(0, 1, 2));
}

TEST(SlowClients, GetLongRunsOfEventsInFramesThatFitUntilTooMuchWaits) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  const Client& slow = bed.watch({query(everything)});
  bed.tick();
  std::string event;
  wire::put_bytes_field(event, 2, std::string(400'000, 'x'));
  schema::Update large;
  wire::put_bytes_field(large.events, 1, event);
  const auto send_while_congested = [&](int count) {
    bed.world.set_congested(slow.key, true);
    for (int i = 0; i < count; ++i) bed.send(owner, request::Update{0, id, alpha, large, true});
    bed.tick();
    bed.world.set_congested(slow.key, false);
    bed.tick();
  };
  send_while_congested(8);
  EXPECT_EQ(pings(slow).size(), 8);
  send_while_congested(43);
  EXPECT_EQ(slow.dismissal.value().parting, Parting::too_slow);
  EXPECT_FALSE(owner.dismissal);
}

TEST(SlowClients, ALargeViewFillsOverSeveralTicksAndResponsesWaitForIt) {
  Testbed bed;
  const Client& owner = bed.join("owner", "server", all_permissions);
  schema::Entity large = thing({}, only("owner"));
  large.components[alpha] = data_of(alpha, fmt::format(R"({{"note": ["{:400000}"]}})", ""));
  for (int i = 0; i < 20; ++i) bed.add(large);
  const Client& slow = bed.watch({query(everything)});
  bed.world.set_congested(slow.key, true);
  bed.send(owner, request::Delete{1, 999});
  int ticks = 0;
  for (; owner.heard<op::Response>().empty() && ticks < 99; ++ticks) bed.tick();
  EXPECT_EQ(ticks, 8);
  EXPECT_EQ(owner.sees().size(), 20);
  EXPECT_LE(slow.sees().size(), 2);
  bed.world.set_congested(slow.key, false);
  bed.tick(9);
  EXPECT_EQ(slow.sees().size(), 21);
}

TEST(Interest, QueriesPastAWorkersQuotaMatchNothingUntilThereIsRoom) {
  Testbed bed;
  std::vector<EntityId> crowd(300);
  for (EntityId& id : crowd) id = bed.add(thing({}));
  const EntityId far = bed.add(thing({900, 0, 0}));
  std::vector<std::string> queries(9, query(R"({"sphere_constraint": [{"radius": 5}]})"));
  queries.push_back(query(fmt::format(R"({{"entity_id_constraint": [{}]}})", far)));
  schema::Entity seat = thing({}, only("greedy"));
  seat.components[component::interest] = interest_of(queries);
  bed.add(seat);
  const Client& greedy = bed.join({.id = "greedy", .type = "client", .quotas = {.query_tests = 1000}});
  bed.tick(3);
  EXPECT_THAT(greedy.heard<op::Complaint>(),
              ElementsAre(testing::Field(&op::Complaint::reason, HasSubstr("quota"))));
  EXPECT_FALSE(greedy.replica.entities().contains(far));
  for (const EntityId id : crowd) bed.world.remove(id);
  bed.tick();
  EXPECT_TRUE(greedy.replica.entities().contains(far));
}

}  // namespace
}  // namespace troupe::world::test
