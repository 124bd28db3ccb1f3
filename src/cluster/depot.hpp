#pragma once

#include "cluster/postgres.hpp"
#include "mesh/consignment.hpp"

namespace troupe::cluster {

/// All that a node writes of entities goes in one of these, which is one statement. Doing it again changes
/// nothing, and gives the same.
struct Exchange {
  static constexpr std::size_t most_arrivals = 5000;

  world::NodeId node = 0;
  std::uint64_t serial = 0;  ///< It rises from one to the next.
  mesh::Consignment consignment;
  bool takes_up = false;  ///< It claims entities that lie in the node's shards, and that no node holds.
  bool is_fenced = true;
};

struct Receipt {
  bool is_refused = false;  ///< The node has lost its lease.
  std::vector<mesh::Arrival> arrivals;
  std::vector<std::string> damage;  ///< Of each entity that it claimed and cannot read.
};

Receipt carry_out(postgres::Connection& database, const Exchange& exchange);

}  // namespace troupe::cluster
