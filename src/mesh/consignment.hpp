#pragma once

#include <string>
#include <vector>

#include "mesh/letters.hpp"
#include "mesh/shards.hpp"

// What passes between one node and the storage that all share.

namespace troupe::mesh {

struct Row {
  schema::Entity entity;
  Shard shard = 0;
  std::string baggage;
};

/// For one transaction. It must be tried until it succeeds, or the lease is lost, since some of its entities
/// are no longer anywhere else.
struct Consignment {
  std::uint64_t serial = 0;  ///< For `Mesh::stored`.
  std::vector<Row> saved;
  std::vector<EntityId> dropped;
  std::vector<Row> put_down;  ///< For the holders of their shards to take up.
};

/// An entity that this node has taken up.
struct Arrival {
  Term term = 0;
  Row row;
};

}  // namespace troupe::mesh
