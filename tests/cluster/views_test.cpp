#include <fmt/format.h>

#include <thread>

#include "mesh/rounds.hpp"
#include "net/client/link.hpp"
#include "net/client/url.hpp"
#include "net/clock.hpp"
#include "net/token.hpp"
#include "support/local_cluster.hpp"

namespace troupe::world::test {
namespace {

/// Three `troupe serve`, with NATS and PostgreSQL.
class RealNodes final : public Venue {
 public:
  RealNodes() : cluster_({"--program", TROUPE_PROGRAM, describe()}) {}

  Client& join(Login login, int node) override {
    const std::string token = net::sign_token(
        {login.type, login.id, login.attributes, {}, net::system_time() + milliseconds(3'600'000)},
        cluster_["secret"]);
    const net::Rota rota(must(net::address_of(cluster_[fmt::format("node {}", node + 1)], "")), "");
    Client& client = clients_.emplace_back(Client{0, std::move(login)});
    net::Link& link =
        links_
            .try_emplace(&client, rota,
                         Hello{.token = token, .wants_exact_positions = client.login.wants_exact_positions},
                         false)
            .first->second;
    unheard_[&client] = link.take(net::Clock::now() + std::chrono::minutes(1)).messages;
    return client;
  }

  void leave(Client& client) override { links_.erase(&client); }

  void send(const Client& client, const Request& request) override {
    std::string bytes;
    append(bytes, request);
    links_.at(&client).send(1, bytes);
  }

  /// Ticks fall on whole multiples by the database's clock, which is this machine's.
  void tick() override {
    const Time now = net::system_time();
    std::this_thread::sleep_for(
        net::duration_of(tick_length() * (now / tick_length() + 1) + tick_length() / 2 - now));
    for (Client& client : clients_) {
      client.frames.clear();
      client.ops.clear();
      if (!links_.contains(&client)) continue;
      for (const auto& messages :
           {std::exchange(unheard_[&client], {}), links_.at(&client).take({}).messages}) {
        std::string frame;
        for (const ServerMessage& message : messages) append(frame, message);
        client.take(frame);
      }
    }
  }

  [[nodiscard]] Time tick_length() const override { return milliseconds(100); }

 private:
  std::string describe() const {
    std::filesystem::create_directory(folder_ / "schema");
    troupe::test::write_bytes(folder_ / "schema/test.schema", schema_source);
    troupe::test::write_bytes(folder_ / "world.json",
                              fmt::format(R"({{
      "schemas": ["schema"], "tick_hz": 10, "precision_m": {0}, "shard_m": {1}, "cell_m": 16,
      "workers": {{"physics": {{{2}, "layer": {{"points": [[-20, -20], [20, -20], [0, 20]]}}}},
                  "logic": {{{2}}}, "client": {{{2}}}}}}})",
                                          precision_m, shard_m, R"("permissions": ["create", "delete"])"));
    return folder_ / "world.json";
  }

  troupe::test::TemporaryFolder folder_;
  troupe::test::LocalCluster cluster_;
  std::deque<Client> clients_;
  std::map<const Client*, net::Link> links_;
  std::map<const Client*, std::vector<ServerMessage>> unheard_;
};

// Every round must come right. The simulated nodes of tests/mesh must do so within three ticks every time;
// real ones share this machine with other tests, and so a few rounds may be late.
TEST(RealNodes, EveryViewAgreesWithBruteForce) {
  const char* asked = std::getenv("TROUPE_ROUNDS");
  const int count = asked != nullptr ? std::stoi(asked) : 25;
  RealNodes nodes;
  Rounds rounds(nodes, 1);
  std::map<int, int> rounds_by_lag;
  int late = 0;
  for (int round = 1; round <= count; ++round) {
    const int lag = rounds.play();
    ASSERT_FALSE(HasFailure()) << "round " << round;
    ++rounds_by_lag[lag];
    late += lag > 3 ? 1 : 0;
  }
  fmt::print("rounds by their lag in ticks: {}\n", testing::PrintToString(rounds_by_lag));
  EXPECT_LE(late, count / 5);
  EXPECT_GT(rounds.events_heard, count);
}

}  // namespace
}  // namespace troupe::world::test
