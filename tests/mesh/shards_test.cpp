#include "mesh/shards.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>

namespace troupe::mesh {
namespace {

std::map<NodeId, std::int64_t> burdens_of(const Holders& holders, const Loads& loads) {
  std::map<NodeId, std::int64_t> burdens;
  for (Shard shard = 0; shard < shard_count; ++shard) burdens[holders[shard]] += loads[shard];
  return burdens;
}

Loads random_loads(unsigned seed) {
  std::mt19937 random(seed);
  Loads loads{};
  for (std::int64_t& load : loads) load = random() % 3 == 0 ? static_cast<std::int64_t>(random() % 100) : 0;
  return loads;
}

TEST(Shards, ThePatternRepeatsBothWaysFromTheMiddleOfTheFirst) {
  EXPECT_EQ(shard_at(-63, 63, 128), 0);
  EXPECT_EQ(shard_at(65, 0, 128), 1);
  EXPECT_EQ(shard_at(-65, -65, 128), shard_count - 1);
  EXPECT_EQ(shard_at(2048, -2048, 128), 0);
}

TEST(Shards, NodesThatComeAndGoGetEvenLoadsThatThenStayPut) {
  for (unsigned seed = 1; seed <= 5; ++seed) {
    const Loads loads = random_loads(seed);
    Holders holders{};
    for (const std::vector<NodeId>& nodes :
         std::vector<std::vector<NodeId>>{{1}, {1, 2}, {1, 2, 3, 4}, {2, 4}}) {
      holders = share_out(holders, loads, nodes);
      const auto burdens = burdens_of(holders, loads);
      ASSERT_EQ(burdens.size(), nodes.size());
      const double mean = burdens_of({}, loads).at(0) / static_cast<double>(nodes.size());
      for (const NodeId node : nodes) EXPECT_NEAR(burdens.at(node), mean, 0.3 * mean);
      EXPECT_EQ(share_out(holders, loads, nodes), holders);
    }
  }
}

TEST(Shards, ACrowdThatGathersOnOneNodeIsShared) {
  const std::vector<NodeId> nodes{1, 2};
  const Holders before = share_out({}, {}, nodes);
  Loads loads{};
  for (Shard shard = 0; shard < shard_count; ++shard) loads[shard] = before[shard] == 1 ? 50 : 0;
  const auto burdens = burdens_of(share_out(before, loads, nodes), loads);
  EXPECT_NEAR(burdens.at(1), burdens.at(2), 0.15 * burdens.at(1));
}

TEST(Shards, OneThatOutweighsTheRestIsNotPassedAround) {
  const std::vector<NodeId> nodes{1, 2, 3};
  const Loads loads{100'000};
  const Holders holders = share_out({}, loads, nodes);
  EXPECT_EQ(share_out(holders, loads, nodes)[0], holders[0]);
}

}  // namespace
}  // namespace troupe::mesh
