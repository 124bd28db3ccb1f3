#pragma once

#include "net/node_options.hpp"
#include "net/storage.hpp"

namespace troupe::net {

/// What a node's options add to the world, and the node has no more need of once it has started.
struct Seed {
  std::vector<schema::Entity> snapshot;
  std::vector<schema::Entity> fixtures;
  std::vector<std::string> assets;
};

/// Fills a new `world` from storage, or from the snapshot if that has never held one. Stores what the seed
/// adds.
[[nodiscard]] Result<void> found_world(world::World& world, const NodeOptions& options, Seed seed,
                                       Storage& storage);

[[nodiscard]] Result<void> store_assets(const std::vector<std::string>& assets, Storage& storage);

}  // namespace troupe::net
