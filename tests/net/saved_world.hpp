#pragma once

#include "net/storage.hpp"
#include "net/worker.hpp"

namespace troupe::test {

/// What each database of tests/saved/ holds.
inline void expect_saved_world(net::Storage& storage) {
  constexpr schema::EntityId large_id = std::int64_t{1} << 40;
  const net::StoredWorld world = must(storage.load()).value();
  EXPECT_THAT(world.entities,
              testing::ElementsAre(schema::Entity{3, persistent_note("physics", "Zoë").components},
                                   schema::Entity{large_id, persistent_note("client").components}));
  EXPECT_EQ(world.next_id, large_id + 5);
  EXPECT_EQ(must(storage.asset("an asset")), std::string("a\0b", 3));
  EXPECT_EQ(must(storage.revocations(1_ms)), (net::Revocations{{"a token", 9_ms}}));
}

}  // namespace troupe::test
