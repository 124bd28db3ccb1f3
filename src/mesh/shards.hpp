#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "world/slots.hpp"
#include "world/standard.hpp"

namespace troupe::mesh {

using world::NodeId;

/// The ground is cut into squares, and a pattern of 16 by 16 shards repeats over those.
using Shard = std::uint32_t;
inline constexpr Shard shards_across = 16;
inline constexpr Shard shard_count = shards_across * shards_across;

/// The origin is in the middle of shard 0, since a world is busiest there.
inline Shard shard_at(double x, double z, double shard_m) {
  const auto index = [&](double metres) {
    return static_cast<Shard>(world::floor_to_integer(metres / shard_m + 0.5)) % shards_across;
  };
  return index(z) * shards_across + index(x);
}

/// By shard. 0 is no node.
using Holders = std::array<NodeId, shard_count>;
/// By shard: its entities, and four for each that changes in a tick.
using Loads = std::array<std::int64_t, shard_count>;

/// Shares every shard among `nodes`. It moves none while the loads are within a quarter of even, and
/// otherwise few, keeping neighbours together.
Holders share_out(Holders holders, const Loads& loads, std::span<const NodeId> nodes);

}  // namespace troupe::mesh
