#include "cluster/cluster.hpp"
#include "cluster/depot.hpp"
#include "cluster/registry.hpp"
#include "net/saved_world.hpp"
#include "net/worker.hpp"
#include "support/local_cluster.hpp"

namespace troupe::cluster {
namespace {

using namespace std::chrono_literals;
using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Postgres : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    services = std::make_unique<test::LocalCluster>(std::vector<std::string>{"--nodes", "0"});
  }
  static void TearDownTestSuite() { services.reset(); }

  Postgres() {
    database.execute("DROP SCHEMA IF EXISTS troupe CASCADE");
    storage = must(open_postgres(url, 128));
  }

  /// The first node, which holds every shard.
  NodeId found_cluster() {
    postgres::Connection other(url, 60s);
    const NodeId node = found(database, other, "same", "", [] { return true; }).value().node;
    give_all_to(node);
    return node;
  }

  void give_all_to(NodeId node) {
    mesh::Holders holders{};
    holders.fill(node);
    set_holders(database, read_roll(database).holders, holders);
  }

  static mesh::Row row(schema::EntityId id, std::string_view text) {
    return {{id, test::persistent_note("", text).components}};
  }

  static inline std::unique_ptr<test::LocalCluster> services;
  std::string url = (*services)["database"];
  postgres::Connection database{url, 60s};
  std::unique_ptr<net::Storage> storage;
};

TEST_F(Postgres, KeepsWhatWasCommitted) {
  EXPECT_FALSE(must(storage->load()));
  const schema::Entity kept{std::int64_t{1} << 60, {{55, ""}, {99, std::string("a\0b", 3)}}};
  must(storage->commit({.saved = {{1, {{55, ""}}}, {kept.id, {{55, ""}, {98, "old"}}}}, .next_id = 2}));
  must(storage->commit({.saved = {kept}, .dropped = {1, 7}, .next_id = kept.id + 1}));
  const net::StoredWorld stored = must(must(open_postgres(url, 128))->load()).value();
  EXPECT_THAT(stored.entities, ElementsAre(kept));
  EXPECT_EQ(stored.next_id, kept.id + 1);
}

TEST_F(Postgres, OpensADatabaseOfVersion1Whole) {
  database.execute("DROP SCHEMA troupe CASCADE");
  database.execute(test::read_bytes("tests/saved/cluster-1.sql"));
  storage = must(open_postgres(url, 128));
  test::expect_saved_world(*storage);
  found_cluster();
  EXPECT_THAT(must(storage->load()).value().entities, SizeIs(2));
}

TEST_F(Postgres, KeepsAssetsAndRevocations) {
  std::string large;
  large.resize(20'000'001);
  for (std::size_t i = 0; i < large.size(); i += 1000) large[i] = static_cast<char>(i % 251);
  must(storage->put_asset("large", large));
  must(storage->put_asset("empty", ""));
  EXPECT_TRUE(must(storage->asset("large")) == large);
  EXPECT_EQ(must(storage->asset_size("large")), large.size());
  EXPECT_EQ(must(storage->asset("empty")), "");
  EXPECT_EQ(must(storage->asset("' OR 1 --")), std::nullopt);
  must(storage->revoke("early", 1_ms));
  must(storage->revoke("late", 9_ms));
  EXPECT_EQ(must(storage->revocations(5_ms)), (net::Revocations{{"late", 9_ms}}));
}

TEST_F(Postgres, RefusesADatabaseOfALaterVersion) {
  database.execute("UPDATE troupe.world SET layout_version = 2");
  EXPECT_THAT(error_of(open_postgres(url, 128)), HasSubstr("of version 2, and this Troupe reads up to 1"));
}

TEST_F(Postgres, FailsWhileItIsDownAndComesBackByItself) {
  services->command("kill postgres");
  EXPECT_THAT(error_of(storage->asset("any")), HasSubstr("refused"));
  services->command("start postgres");
  EXPECT_EQ(must(storage->asset("any")), std::nullopt);
}

TEST_F(Postgres, AnExchangeWhoseAnswerWasLostCanBeDoneAgain) {
  const NodeId first = found_cluster();
  const NodeId second = enrol(database, "same", "").value().node;
  give_all_to(second);
  const Exchange giving{first, 1, {.put_down = {row(5, "given")}}};
  const Exchange taking{second, 1, {}, true};
  carry_out(database, giving);
  const mesh::Term term = carry_out(database, taking).arrivals.at(0).term;
  EXPECT_GT(term, second);
  EXPECT_EQ(carry_out(database, taking).arrivals.at(0).term, term);
  EXPECT_FALSE(carry_out(database, giving).is_refused);
  EXPECT_THAT(carry_out(database, {second, 2, {}, true}).arrivals, IsEmpty());
}

TEST_F(Postgres, ANodeThatHasBeenExpelledCanNeitherWriteNorRenew) {
  const NodeId first = found_cluster();
  const NodeId second = enrol(database, "same", "").value().node;
  carry_out(database, {first, 1, {.saved = {row(5, "before")}}});
  database.run("UPDATE troupe.nodes SET expiry = now() WHERE id = $1", {first});
  expel_lapsed(database);
  EXPECT_TRUE(read_roll(database).is_recovering);
  EXPECT_FALSE(renew(database, first, {}));
  EXPECT_TRUE(carry_out(database, {first, 2, {.saved = {row(5, "after"), row(6, "new")}}}).is_refused);
  EXPECT_THAT(must(storage->load())->entities, ElementsAre(row(5, "before").entity));

  give_all_to(second);
  EXPECT_THAT(carry_out(database, {second, 1, {}, true}).arrivals, SizeIs(1));
  EXPECT_FALSE(read_roll(database).is_recovering);
}

TEST_F(Postgres, NoWorldIsFoundedOverOneThatIsBeingServed) {
  found_cluster();
  postgres::Connection other(url, 60s);
  EXPECT_FALSE(found(database, other, "other", "", [] { return true; }));
  EXPECT_FALSE(enrol(database, "other", ""));
  EXPECT_THAT(read_roll(database).nodes, SizeIs(1));
  EXPECT_THAT(error_of(storage->commit({.next_id = 1})), HasSubstr("another node has started the world"));
}

TEST_F(Postgres, ADamagedEntityIsReportedAndDoesNotHoldUpTheOthers) {
  const NodeId node = found_cluster();
  carry_out(database, {node, 1, {.put_down = {row(5, "sound"), row(6, "not for long")}}});
  database.execute(R"(UPDATE troupe.entities SET components = '\xff' WHERE id = 6)");
  const Receipt receipt = carry_out(database, {node, 2, {}, true});
  EXPECT_THAT(receipt.arrivals, SizeIs(1));
  EXPECT_THAT(receipt.damage, ElementsAre(HasSubstr("entity 6 is damaged")));
}

}  // namespace
}  // namespace troupe::cluster
