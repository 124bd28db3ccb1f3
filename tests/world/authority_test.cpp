#include <gmock/gmock.h>

#include "testbed.hpp"

namespace troupe::world::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Requirement physics{{"physics"}};
const Settings two_halves{.layers = {{"physics", {.posts = {{-50, 0}, {50, 0}}, .margin_m = 2}}}};

/// Only its Position has a writer.
schema::Entity ball(Coordinates at, const Requirement& writers = physics) {
  return {0,
          {{component::acl, acl_data({anyone, {{component::position, writers}}})},
           {component::position, position_data(at)}}};
}

bool is_granted(const Requirement& writers, const Requirement& readers = anyone) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, writers, readers));
  const Client& worker = bed.join({.id = "w", .type = "server", .attributes = {"visual", "physical"}});
  bed.tick();
  return worker.authority(id, alpha) == Authority::authoritative;
}

TEST(Access, AnyOneAttributeSetMustBeWhollyMet) {
  EXPECT_TRUE(is_granted({{"visual", "physical"}}));
  EXPECT_TRUE(is_granted({{"audio"}, {"server"}}));
  EXPECT_TRUE(is_granted({{"workerId:w"}}));
  EXPECT_TRUE(is_granted(anyone));
  EXPECT_FALSE(is_granted({{"visual", "audio"}}));
  EXPECT_FALSE(is_granted({{"Visual"}}));
  EXPECT_FALSE(is_granted({}));
}

TEST(Access, AWriterMustMeetTheReadAclToo) {
  EXPECT_FALSE(is_granted(anyone, {{"audio"}}));
}

TEST(Access, AChangeOfTheAclTakesEffectAtOnce) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("old")));
  const Client& old = bed.join("old");
  const Client& next = bed.join("next");
  bed.tick();
  bed.set_acl(old, id, {only("next"), {{alpha, only("next")}}});
  bed.update(old, id, alpha, R"({"fields": {"value": 666}})");
  bed.tick();
  EXPECT_THAT(old.sees(), IsEmpty());
  EXPECT_EQ(next.story(), "{ +1 +1.1000 1.1000=1 }");
  EXPECT_EQ(next.data(id, alpha), data_of(alpha, "{}"));
  EXPECT_EQ(bed.ask(old, request::Update{1, id, alpha}).status, Status::not_found);
  EXPECT_EQ(bed.ask(next, request::Update{1, id, beta}).status, Status::authority_lost);
}

TEST(Authority, AnEntityEntersAndLeavesInOrder) {
  Testbed bed;
  const EntityId id = bed.add(ball({}));
  const Client& worker = bed.join("a", "physics");
  bed.tick();
  EXPECT_TRUE(std::holds_alternative<op::Welcome>(worker.ops.at(0)));
  EXPECT_EQ(worker.story(), "{ +1 +1.54 1.54=1 }");
  bed.world.remove(id);
  bed.tick();
  EXPECT_EQ(worker.story(), "{ 1.54=0 -1.54 -1 }");
}

TEST(Authority, CrossingABorderWarnsAndThenHandsOver) {
  Testbed bed(two_halves);
  const EntityId id = bed.add(ball({-10, 0, 0}));
  const Client& west = bed.join("west", "physics");
  const Client& east = bed.join("east", "physics");
  bed.tick();
  bed.move(west, id, {0.9, 0, 0});
  bed.tick(5);
  EXPECT_EQ(west.story(), "1.54~");

  bed.move(west, id, {1.1, 0, 0});
  bed.tick();
  EXPECT_EQ(west.story(), "1.54~ { 1.54=2 }");
  bed.move(west, id, {1.234567, 0, 0});
  bed.tick();
  EXPECT_THAT(east.sees(), IsEmpty());
  bed.tick();
  EXPECT_EQ(west.story(), "{ 1.54=0 -1.54 -1 }");
  EXPECT_EQ(east.story(), "{ +1 +1.54 1.54=1 }");
  EXPECT_EQ(read_position(east.data(id, component::position)).x, 1.234567);
}

TEST(Authority, AWarningEndsEarlyOnReleaseAndIsWithdrawnOnReturn) {
  Settings settings = two_halves;
  settings.handover_of[component::position] = milliseconds(60'000);
  Testbed bed(settings);
  const EntityId id = bed.add(ball({-10, 0, 0}));
  const Client& west = bed.join("west", "physics");
  const Client& east = bed.join("east", "physics");
  bed.tick();
  for (const double x : {10, -10, 10}) {
    bed.move(west, id, {x, 0, 0});
    bed.tick(10);
    EXPECT_EQ(west.authority(id, component::position),
              x > 0 ? Authority::loss_imminent : Authority::authoritative);
  }
  bed.send(west, request::Release{id, component::position});
  bed.tick();
  EXPECT_EQ(east.authority(id, component::position), Authority::authoritative);
}

TEST(Authority, ASpareTakesThePostOfAWorkerThatLeaves) {
  Testbed bed(two_halves);
  const EntityId left = bed.add(ball({-10, 0, 0}));
  const EntityId edge = bed.add(ball({0, 0, 0}));
  Client& west = bed.join("west", "physics");
  Client& east = bed.join("east", "physics");
  const Client& spare = bed.join("spare", "physics");
  bed.tick();
  EXPECT_THAT(east.sees(), ElementsAre(edge));
  bed.leave(west);
  bed.tick();
  EXPECT_THAT(spare.sees(), ElementsAre(left));
  bed.leave(east);
  bed.tick();
  EXPECT_THAT(spare.sees(), ElementsAre(left, edge));
}

TEST(Authority, WithNoLayerEntitiesAreSharedWholeByLoad) {
  Testbed bed;
  for (int i = 0; i < 90; ++i) bed.add(thing({}, physics));
  for (const char* id : {"a", "b", "c"}) {
    bed.join(id, "physics");
    bed.tick(4);
  }
  for (const Client& worker : bed.clients) {
    EXPECT_NEAR(worker.sees().size(), 30, 1);
    for (const auto& entry : worker.replica.entities()) EXPECT_EQ(entry.second.authority.size(), 6);
  }
}

TEST(Authority, AComponentThatIsNotThereYetCanBeAddedByItsWriter) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("owner")));
  const Client& owner = bed.join("owner");
  bed.tick();
  EXPECT_EQ(bed.ask(owner, request::AddComponent{1, id, component::persistence}).status, Status::success);
  EXPECT_EQ(owner.story(), "{ +1.55 }");
  EXPECT_EQ(bed.ask(owner, request::AddComponent{1, id, component::metadata}).status, Status::authority_lost);
  EXPECT_THAT(bed.ask(owner, request::RemoveComponent{1, id, component::position}).message,
              HasSubstr("must keep"));
}

TEST(Authority, AQuietUpdateIsNotHeardBackAndALateOneIsMended) {
  Testbed bed;
  schema::Entity entity = thing({}, only("owner"));
  entity.components[component::interest] = interest_of({query(R"({"self_constraint": [{}]})")});
  const EntityId id = bed.add(entity);
  Client& owner = bed.join("owner");
  bed.tick();
  const auto write_quietly = [&](std::string_view json) {
    const request::Update update{0, id, alpha, update_of(alpha, json), true};
    owner.replica.apply_own(update);
    bed.send(owner, update);
    bed.tick();
  };
  write_quietly(R"({"fields": {"value": 1}})");
  EXPECT_EQ(owner.story(), "");
  bed.set_acl(owner, id, {anyone, {{component::position, only("owner")}}});
  write_quietly(R"({"fields": {"value": 2, "tags": [2]}})");
  EXPECT_EQ(owner.data(id, alpha), data_of(alpha, R"({"value": 1})"));
}

TEST(Authority, OnlyTheMoverMovesInProcessAndOnlyToAPlace) {
  Testbed bed;
  const EntityId id = bed.add(ball({}));
  const Client& mover = bed.join("mover", "physics");
  const Client& other = bed.join("other");
  bed.tick();
  EXPECT_FALSE(bed.world.move(other.key, id, {1, 0, 0}, bed.now));
  EXPECT_FALSE(bed.world.move(mover.key, id, {std::nan(""), 0, 0}, bed.now));
  EXPECT_TRUE(bed.world.move(mover.key, id, {2, 0, 0}, bed.now));
  bed.move(mover, id, {0, std::nan(""), 0});
  bed.tick();
  EXPECT_THAT(mover.heard<op::Complaint>().at(0).reason, HasSubstr("entity 1: the position (0, nan, 0)"));
  EXPECT_EQ(bed.world.survey_entities().at(0).at, (Coordinates{2, 0, 0}));
}

TEST(Workers, ASecondLoginReplacesTheFirst) {
  Testbed bed;
  const EntityId id = bed.add(thing({}, only("ann")));
  const Client& first = bed.join("ann");
  bed.tick();
  const Client& second = bed.join("ann");
  bed.update(first, id, alpha, R"({"fields": {"value": 666}})");
  bed.tick();
  EXPECT_EQ(first.dismissal.value().parting, Parting::replaced);
  EXPECT_EQ(second.data(id, alpha), data_of(alpha, "{}"));
}

TEST(Workers, EachIsAnEntityThatOnlyTheSystemPermissionReadsOrDisconnects) {
  Testbed bed;
  for (const char* id : {"admin", "ann"}) {
    schema::Entity seat = thing({}, only(id));
    seat.components[component::interest] = interest_of({query(R"({"component_constraint": [60]})")});
    bed.add(seat);
  }
  const Client& admin = bed.join("admin", "tool", all_permissions);
  const Client& ann = bed.join("ann");
  bed.tick();
  EXPECT_THAT(admin.sees(), ElementsAre(1, 3, 4));
  EXPECT_THAT(ann.sees(), ElementsAre(2, 4));
  EXPECT_EQ(wire::bytes_of(admin.data(4, component::worker), 1), "ann");

  EXPECT_EQ(bed.ask(ann, request::Command{1, 3, component::worker, 1}).status, Status::permission_denied);
  EXPECT_EQ(bed.ask(admin, request::Delete{1, 4}).status, Status::permission_denied);
  EXPECT_EQ(bed.ask(admin, request::Command{1, 4, component::worker, 1}).status, Status::success);
  EXPECT_EQ(ann.dismissal.value().parting, Parting::kicked);
  EXPECT_THAT(admin.sees(), ElementsAre(1, 3));
}

}  // namespace
}  // namespace troupe::world::test
