#include "serve/serving.hpp"

#include "net/crypto.hpp"
#include "support/local_cluster.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using world::Status;

class Cluster : public Serving {
 protected:
  Cluster() {
    describe(R"({"schemas": ["schema"], "shard_m": 16, "guests": true,
                 "workers": {"physics": {"permissions": ["create", "delete", "upload"]}}})");
    ::setenv("TROUPE_WORLD_SECRET", "a secret that is only for these tests", 1);
  }

  void start(int nodes, std::vector<std::string> words = {}) {
    words.insert(words.end(), {"--program", TROUPE_PROGRAM, "--nodes", std::to_string(nodes), world});
    cluster.emplace(words);
  }

  [[nodiscard]] std::string url(int node) const { return (*cluster)[fmt::format("node {}", node)]; }
  [[nodiscard]] Worker join(int node, const std::string& id) const {
    return Worker({url(node), token({"--type", "physics", "--id", id})});
  }

  [[nodiscard]] HttpReply operate(int node, std::string_view line, std::string_view body = {}) {
    if (operator_token.empty()) operator_token = token({"--type", "operator"});
    return request(LocalCluster::port_in(url(node)), line, bearer(operator_token), body);
  }

  [[nodiscard]] double metric(int node, const std::string& name) {
    const std::string text = operate(node, "GET /metrics").body;
    return std::stod(text.substr(text.find("\ntroupe_" + name + " ") + name.size() + 9));
  }

  /// One in each of so many shards.
  static std::vector<schema::EntityId> scatter(Worker& worker, int count) {
    std::vector<schema::EntityId> ids;
    for (int index = 0; index < count; ++index) {
      schema::Entity entity = persistent_note("physics", std::to_string(index));
      entity.components[component::position] =
          world::position_data({index % 8 * 16.0, 0, (index >> 3) * 16.0});
      ids.push_back(worker.create(entity));
    }
    return ids;
  }

  /// Waits until it can, and until that is acknowledged.
  static void write_for_good(Worker& worker, schema::EntityId entity, const std::string& text) {
    eventually([&] {
      return worker.ask(world::request::Update{0, entity, note, {text_data(text)}}).status == Status::success;
    });
  }

  std::optional<LocalCluster> cluster;
  std::string operator_token;
};

TEST_F(Cluster, NodesJoinAndDrainAndNothingFlickers) {
  start(1);
  Worker worker = join(1, "one");
  const std::vector<schema::EntityId> ids = scatter(worker, 48);
  cluster->command("add");
  cluster->command("add");
  for (const int node : {1, 2, 3}) eventually([&] { return metric(node, "entities") >= 10; });
  EXPECT_THAT(operate(2, "GET /operator/overview").body, HasSubstr(url(3)));
  for (const schema::EntityId id : ids) worker.write(id, "last");
  worker.until([&] { return worker.text_of(ids.back()) == "last"; });

  worker.unread.clear();
  cluster->command("stop 2");
  cluster->command("stop 3");
  worker.until([&] { return metric(1, "entities") == 48 && metric(1, "cluster_nodes") == 1; });
  for (const schema::EntityId id : ids) EXPECT_EQ(worker.text_of(id), "last");
  for (const world::Op& op : worker.unread)
    EXPECT_FALSE(std::holds_alternative<op::Gap>(op) || std::holds_alternative<op::CriticalSection>(op));
}

TEST_F(Cluster, ADeadNodesClientCarriesOnAtAnother) {
  start(2);
  Worker worker = join(1, "one");
  const std::vector<schema::EntityId> ids = scatter(worker, 16);
  cluster->command("kill 1");
  EXPECT_EQ(worker.next<op::Disconnect>().parting, world::Parting::connection_lost);
  worker.next<op::Welcome>();
  worker.until([&] { return worker.client.entities().size() == ids.size(); });
  EXPECT_EQ(worker.text_of(ids[9]), "9");
  write_for_good(worker, ids[9], "again");
}

TEST_F(Cluster, WhileTheDatabaseIsDownDurableRequestsFailClearly) {
  start(2);
  Worker worker = join(1, "one");
  const schema::EntityId id = scatter(worker, 1)[0];
  cluster->command("kill postgres");
  const op::Response response = worker.ask(world::request::Create{.entity = persistent_note("physics")});
  EXPECT_EQ(response.status, Status::internal_error);
  EXPECT_THAT(response.message, testing::AnyOf(HasSubstr("not stored"), HasSubstr("database")));
  eventually(
      [&] { return operate(2, "GET /health").status == 503 && metric(1, "cluster_lease_seconds") == 0; });
  EXPECT_THAT(worker.ask(world::request::Delete{.entity = id}).message, HasSubstr("it was not carried out"));
  EXPECT_EQ(operate(2, "GET /operator/snapshot").status, 503);
  cluster->command("start postgres");
  write_for_good(worker, id, "back");
  eventually([&] { return operate(2, "GET /health").status == 200; });
  EXPECT_THAT(cluster->errors(), HasSubstr("the database answers again"));
}

TEST_F(Cluster, TheOperatorIsToldWhenNatsGoesAndComesBack) {
  start(2);
  const auto until_told = [&](std::string_view text) {
    eventually([&] { return cluster->errors().find(text) != std::string::npos; });
  };
  cluster->command("kill nats");
  until_told("NATS cannot be reached");
  cluster->command("start nats");
  until_told("NATS answers again");
}

TEST_F(Cluster, AssetsKicksRevocationsAndTheClockAreTheSameOnEveryNode) {
  start(2, {"--tls"});
  const std::string path = "/assets/" + net::sha256_hex("some bytes");
  EXPECT_EQ(operate(1, "PUT " + path, "some bytes").status, 200);
  EXPECT_EQ(operate(2, "GET " + path).body, "some bytes");

  const std::string shared = token();
  Worker kicked({url(1), shared});
  Worker other({url(1), shared});
  const std::string kick = fmt::format(R"({{"worker": "{}", "revoke": true}})", kicked.id);
  eventually([&] { return operate(2, "POST /operator/kick", kick).status == 200; });
  EXPECT_EQ(kicked.next<op::Disconnect>().parting, world::Parting::kicked);
  EXPECT_EQ(other.next<op::Disconnect>().parting, world::Parting::refused);

  Worker first = join(1, "first");
  Worker second = join(2, "second");
  eventually([&] { return std::abs((first.client.now() - second.client.now()).us) < 20'000; });
}

TEST_F(Cluster, ASnapshotMovesAWorldFromSqliteAndBack) {
  std::string before;
  {
    const Server alone({world});
    Worker worker({alone.url, token()});
    scatter(worker, 20);
    before = alone.operate("GET /operator/snapshot").body;
  }
  write_bytes(world / "first.snapshot", before);
  describe(R"({"schemas": ["schema"], "shard_m": 16, "snapshot": "first.snapshot"})");
  start(2);
  write_bytes(folder / "second.snapshot", operate(2, "GET /operator/snapshot").body);
  const Server again({world, "--database", folder / "new.db", "--snapshot", folder / "second.snapshot"});
  EXPECT_TRUE(again.operate("GET /operator/snapshot").body == before);
}

TEST_F(Cluster, AWorldOnPostgresAloneOutlivesItsNodeAsOneOnSqliteDoes) {
  start(0);
  const std::vector<std::string> words{world, "--database", (*cluster)["database"]};
  schema::EntityId kept = 0;
  {
    Server server(words);
    Worker worker({server.url, token()});
    kept = scatter(worker, 1)[0];
    worker.watch_all();
    worker.write(kept, "last words");
    worker.until([&] { return worker.text_of(kept) == "last words"; });
    EXPECT_EQ(server.program.end(SIGTERM), 0);
  }
  const Server server(words);
  Worker worker({server.url, token()});
  worker.until([&] { return worker.text_of(kept) == "last words"; });
  EXPECT_THAT(server.operate("GET /metrics").body, HasSubstr("\ntroupe_entities 1\n"));
}

TEST_F(Cluster, ANodeThatCannotJoinSaysWhyAndShowsNoPassword) {
  start(1, {"--tls"});
  const std::string nats = (*cluster)["nats"];
  const std::string database = (*cluster)["database"];
  const std::string authority = (*cluster)["certificate"];
  const auto refusal = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--port", "0"});
    const Outcome outcome = run("serve", words);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.err, Not(HasSubstr("hunter2")));
    return outcome.err;
  };
  const auto with_wrong_password = [](std::string url) { return url.insert(url.find('@'), "hunter2"); };
  EXPECT_THAT(refusal({"--nats", nats}), HasSubstr("--nats needs --database postgres://"));
  for (const std::string rest :
       {"hunter2@[oops", "a@hunter2@127.0.0.1/db", "1/hunter2@127.0.0.1", "hunter2/@127.0.0.1"})
    EXPECT_THAT(refusal({"--database", "postgres://localhost:" + rest}), HasSubstr("URL is not valid"));
  EXPECT_THAT(refusal({"--database", database, "--nats", "nats://localhost:hunter2,x@127.0.0.1"}),
              HasSubstr("is not valid"));
  EXPECT_THAT(refusal({"--database", with_wrong_password(database)}),
              HasSubstr("password authentication failed"));
  EXPECT_THAT(refusal({"--database", database, "--nats", nats}), HasSubstr("an authority that is trusted"));
  EXPECT_THAT(refusal({"--database", database, "--nats", with_wrong_password(nats), "--nats-ca", authority}),
              HasSubstr("the right user and password"));
  describe(R"({"shard_m": 16})");
  EXPECT_THAT(refusal({"--database", database, "--nats", nats, "--nats-ca", authority}),
              HasSubstr("in their schemas;"));
  ::setenv("TROUPE_WORLD_SECRET", "another secret that is only for these tests", 1);
  EXPECT_THAT(refusal({"--database", database, "--nats", nats, "--nats-ca", authority}),
              HasSubstr("in their TROUPE_WORLD_SECRET;"));
}

}  // namespace
}  // namespace troupe::test
