#include <fmt/format.h>
#include <gmock/gmock.h>

#include "testbed.hpp"

namespace troupe::world::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

schema::Entity persistent(schema::Entity entity, EntityId id = 0) {
  entity.id = id;
  entity.components[component::persistence] = "";
  return entity;
}

class Requests : public testing::Test {
 protected:
  Requests() { bed.tick(); }

  /// Sends a command, and gives it as its handler hears it.
  op::CommandRequest call(Time timeout = {}) {
    bed.send(guest, request::Command{9, id, alpha, 1, timeout, value_of("test.Ping", R"({"number": 4})")});
    bed.tick();
    return admin.heard<op::CommandRequest>().at(0);
  }

  op::Response find(const Client& client, std::string_view json) {
    return bed.ask(client, request::Query{1, value_of("troupe.EntityQuery", json)});
  }

  Testbed bed;
  EntityId id = bed.add(thing({}, only("admin")));
  Client& admin = bed.join("admin", "server", all_permissions);
  Client& guest = bed.join("guest");
};

TEST_F(Requests, ACommandReachesTheWriterAndItsAnswerTheCaller) {
  const op::CommandRequest request = call();
  EXPECT_EQ(request.caller, "guest");
  EXPECT_THAT(request.caller_attributes, ElementsAre("client", "workerId:guest"));
  EXPECT_EQ(wire::number_of(request.payload, 1), 4);
  bed.send(guest, request::Answer{request.request, true, "forged"});
  bed.send(admin, request::Answer{request.request, false, request.payload});
  bed.tick();
  const op::Response response = guest.heard<op::Response>().at(0);
  EXPECT_EQ(std::tie(response.request, response.status, response.payload),
            std::tuple(9, Status::success, request.payload));
}

TEST_F(Requests, ACommandEndsWithTheStatusOfWhatWentWrong) {
  const auto status = [&](int ticks = 1) {
    bed.tick(ticks);
    EXPECT_EQ(guest.heard<op::Response>().size(), 1);
    return guest.heard<op::Response>().at(0).status;
  };
  bed.send(admin, request::Answer{call().request, true, "no"});
  EXPECT_EQ(status(), Status::application_error);
  bed.send(admin, request::Answer{call().request, false, "\xff"});
  EXPECT_EQ(status(), Status::application_error);
  call(milliseconds(200));
  EXPECT_EQ(status(3), Status::timeout);
  call();
  bed.tick(98);
  EXPECT_EQ(status(), Status::timeout);
  EXPECT_EQ(bed.ask(guest, request::Command{1, 99, alpha, 1}).status, Status::not_found);
  EXPECT_EQ(bed.ask(guest, request::Command{1, id, alpha, 2}).status, Status::application_error);
  call();
  bed.leave(admin);
  EXPECT_EQ(status(), Status::authority_lost);
  EXPECT_EQ(bed.ask(guest, request::Command{1, id, alpha, 1}).status, Status::authority_lost);
}

TEST_F(Requests, EachWorldCommandNeedsItsPermission) {
  for (const Request& request : std::vector<Request>{request::Reserve{1}, request::Create{1, thing({})},
                                                     request::Delete{1, id}, request::Query{1}})
    EXPECT_EQ(bed.ask(guest, request).status, Status::permission_denied);
}

TEST_F(Requests, AReservedIdIsUsedOnceAndExpires) {
  const EntityId first = bed.ask(admin, request::Reserve{1, 3}).number;
  const auto create = [&](EntityId at) {
    return bed.ask(admin, request::Create{1, persistent(thing({}), at)});
  };
  EXPECT_EQ(create(0).number, first + 3);
  EXPECT_EQ(create(first + 1).number, first + 1);
  EXPECT_THAT(create(first + 1).message, HasSubstr("already"));
  EXPECT_EQ(bed.ask(admin, request::Delete{1, first + 1}).status, Status::success);
  EXPECT_EQ(bed.ask(admin, request::Delete{1, first + 1}).status, Status::not_found);
  for (const EntityId unreserved : {first + 1, first + 4, EntityId{-1}})
    EXPECT_THAT(create(unreserved).message, HasSubstr("not reserved"));
  EXPECT_EQ(create(first + 2).status, Status::success);
  bed.now += milliseconds(600'000);
  EXPECT_EQ(create(first).status, Status::application_error);
}

TEST_F(Requests, AnInvalidEntityIsRefusedWithTheCause) {
  const auto refusal = [&](ComponentId component, std::optional<std::string> data) {
    schema::Entity entity = thing({});
    entity.components.erase(component);
    if (data) entity.components[component] = *data;
    return bed.ask(admin, request::Create{1, entity}).message;
  };
  EXPECT_THAT(refusal(component::position, {}), HasSubstr("needs both"));
  EXPECT_THAT(refusal(component::acl, {}), HasSubstr("needs both"));
  EXPECT_THAT(refusal(component::position, position_data({2e9, 0, 0})), HasSubstr("not a place"));
  EXPECT_THAT(refusal(component::worker, ""), HasSubstr("system component"));
  EXPECT_THAT(refusal(4242, ""), HasSubstr("4242"));
  EXPECT_THAT(refusal(alpha, "\x08"), HasSubstr("test.Alpha"));
  EXPECT_THAT(refusal(component::metadata, metadata_data(std::string(600'000, 'x'))),
              HasSubstr("over the limit"));
  EXPECT_EQ(bed.world.totals().entities, 1);
}

TEST_F(Requests, AQueryCountsOrListsWhatTheWorkerMayRead) {
  const EntityId far = bed.add(thing({100, 0, 0}));
  bed.add(thing({100, 0, 0}, {}, only("guest")));
  const std::string outside = R"("constraint": {"and_constraint": [{"component_constraint": [1000]},
      {"not_constraint": [{"sphere_constraint": [{"radius": 5}]}]}]})";
  EXPECT_THAT(find(admin, "{" + outside + R"(, "result_component_id": [54]})").entities,
              ElementsAre(schema::Entity{far, {{component::position, position_data({100, 0, 0})}}}));
  const op::Response count =
      find(admin, R"({"constraint": {"component_constraint": [54]}, "count_only": true})");
  EXPECT_EQ(count.number, 2);
  EXPECT_THAT(count.entities, IsEmpty());

  const Client& narrow = bed.join("narrow", "client", {.query = true, .queried = {{alpha}}});
  EXPECT_EQ(find(narrow, "{" + outside + "}").entities.at(0).components.size(), 1);
  EXPECT_EQ(find(narrow, "{" + outside + R"(, "result_component_id": [54]})").status,
            Status::permission_denied);
}

TEST_F(Requests, AQueryIsRefusedJustPastTheLimitOfNesting) {
  const auto ask_nested = [&](int levels) {
    const schema::Type& constraint =
        *test_schema()->type("troupe.EntityQuery")->field("constraint")->value.type;
    std::string inner = value_of(constraint.name, R"({"component_constraint": [54]})");
    for (int level = 2; level <= levels; ++level) {  // The last is the query itself.
      std::string outer;
      wire::put_bytes_field(outer, level < levels ? constraint.field("and_constraint")->id : 1, inner);
      inner = outer;
    }
    return bed.ask(admin, request::Query{1, inner}).message;
  };
  EXPECT_EQ(ask_nested(128), "");
  EXPECT_THAT(ask_nested(129), HasSubstr("limit of 128 levels"));
}

TEST_F(Requests, QueriesThatAreTooLargeOrTooManyAreRefused) {
  schema::Entity large = thing({});
  large.components[component::metadata] = metadata_data(std::string(2000, 'x'));
  for (int i = 0; i < 1000; ++i) bed.add(large);
  EXPECT_THAT(find(admin, R"({"constraint": {"component_constraint": [53]}})").message,
              HasSubstr("do not fit"));

  const std::vector<std::string> parts(250, R"({"component_constraint": [1001]})");
  const std::string costly = value_of(
      "troupe.EntityQuery", fmt::format(R"({{"constraint": {{"and_constraint": [{}]}}, "count_only": true}})",
                                        fmt::join(parts, ",")));
  for (RequestId request = 1; request <= 30; ++request) bed.send(admin, request::Query{request, costly});
  bed.tick();
  EXPECT_EQ(admin.heard<op::Response>().front().number, 1001);
  EXPECT_THAT(admin.heard<op::Response>().back().message, HasSubstr("too fast"));
}

TEST_F(Requests, WhatMustBeStoredIsAcknowledgedOnlyAfterItsCommit) {
  const auto commit = [&](const Request& request) {
    bed.send(admin, request);
    Changes changes = bed.world.take_changes(false).value();
    bed.tick(2);
    EXPECT_THAT(admin.heard<op::Response>(), IsEmpty());
    bed.world.committed(changes.serial);
    bed.tick();
    EXPECT_EQ(admin.heard<op::Response>().at(0).status, Status::success);
    return changes;
  };
  const Changes created = commit(request::Create{1, persistent(thing({}, only("admin")))});
  const EntityId kept = created.saved.at(0).id;
  EXPECT_GT(created.next_id, kept);
  const std::string acl = acl_data({anyone, {{component::persistence, anyone}}});
  EXPECT_EQ(commit(request::AddComponent{1, kept, component::acl, acl}).saved.at(0).components.at(50), acl);
  EXPECT_THAT(commit(request::Delete{1, kept}).dropped, ElementsAre(kept));
  EXPECT_THAT(commit(request::Create{1, thing({})}).saved, IsEmpty());
  EXPECT_EQ(commit(request::AddComponent{1, id, component::persistence}).saved.at(0).id, id);
  EXPECT_THAT(commit(request::RemoveComponent{1, id, component::persistence}).dropped, ElementsAre(id));
}

TEST_F(Requests, OtherStateIsStoredLaterWithoutItsTransientFields) {
  must(bed.world.restore(persistent(thing({}, only("admin")), 50)));
  bed.tick();
  EXPECT_THAT(bed.world.take_changes(true).value().saved, IsEmpty());
  for (const EntityId each : {id, EntityId{50}})
    bed.update(admin, each, alpha, R"({"fields": {"value": 5, "scratch": [1]}})");
  EXPECT_FALSE(bed.world.take_changes(false));
  const Changes changes = bed.world.take_changes(true).value();
  EXPECT_EQ(changes.saved, bed.world.snapshot());
  EXPECT_EQ(changes.saved.at(0).components.at(alpha), data_of(alpha, R"({"value": 5})"));
  EXPECT_EQ(changes.next_id, 51);
}

TEST_F(Requests, AFailedCommitIsNeverAcknowledgedAndIsTriedAgain) {
  bed.send(admin, request::Create{1, persistent(thing({}))});
  const Changes lost = bed.world.take_changes(false).value();
  bed.world.failed_to_commit(lost, "the disk is full");
  bed.tick();
  EXPECT_EQ(admin.heard<op::Response>().at(0).status, Status::internal_error);
  EXPECT_EQ(bed.world.take_changes(false).value().saved, lost.saved);
}

TEST_F(Requests, ADeleteWaitsForTheCommitThatDropsAnEntityNoLongerPersistent) {
  bed.ask(admin, request::AddComponent{1, id, component::persistence});
  bed.send(admin, request::RemoveComponent{0, id, component::persistence});
  ASSERT_THAT(bed.world.take_changes(false).value().dropped, ElementsAre(id));
  bed.send(admin, request::Delete{1, id});
  bed.tick();
  EXPECT_THAT(admin.heard<op::Response>(), IsEmpty());
}

TEST_F(Requests, AStoredComponentThatTheSchemaLacksIsKeptButNotSent) {
  schema::Entity old = persistent(thing({}), 50);
  old.components[4242] = "kept";
  must(bed.world.restore(old));
  const Client& watcher = bed.watch({query(R"({"entity_id_constraint": [50]})")});
  bed.tick();
  EXPECT_FALSE(watcher.replica.entities().at(50).components.contains(4242));
  EXPECT_EQ(bed.world.snapshot().at(0).components.at(4242), "kept");
}

TEST_F(Requests, ACommandTellsNothingOfAHiddenEntityToOneWhoMayNotCommandIt) {
  const EntityId hidden = bed.add(thing({}, only("admin"), only("admin")));
  const Client& stranger = bed.join("stranger", "client", {.command_unread = false});
  for (const std::uint32_t command : {1, 9}) {
    EXPECT_EQ(bed.ask(stranger, request::Command{1, hidden, alpha, command}).status,
              bed.ask(stranger, request::Command{1, 999, alpha, command}).status);
  }
  EXPECT_EQ(bed.ask(guest, request::Command{1, hidden, component::position, 1}).status,
            bed.ask(guest, request::Command{1, 999, component::position, 1}).status);
}

TEST_F(Requests, QuotasBoundWhatAWorkerWritesAndAsks) {
  const EntityId own = bed.add(thing({}, only("small")));
  const Client& small =
      bed.join({.id = "small", .type = "client", .quotas = {.component_bytes = 99, .commands = 1}});
  bed.tick();
  const schema::Update note = update_of(alpha, fmt::format(R"({{"fields": {{"note": ["{:99}"]}}}})", ""));
  EXPECT_THAT(bed.ask(small, request::Update{1, own, alpha, note}).message, HasSubstr("limit of 99"));
  EXPECT_THAT(bed.ask(small, request::AddComponent{1, own, alpha, note.fields}).message,
              HasSubstr("limit of 99"));
  bed.send(small, request::Command{1, id, alpha, 1});
  EXPECT_THAT(bed.ask(small, request::Command{2, id, alpha, 1}).message, HasSubstr("limit of 1 commands"));
  const request::Answer answer{admin.heard<op::CommandRequest>().at(0).request};
  EXPECT_TRUE(bed.world.awaits(admin.key, answer));
  EXPECT_FALSE(bed.world.awaits(small.key, answer));
  EXPECT_THAT(bed.ask(admin, request::Query{1, std::string(99'999, 'x')}).message,
              HasSubstr("over the limit"));
}

}  // namespace
}  // namespace troupe::world::test
