#pragma once

#include "cluster/cluster.hpp"
#include "cluster/registry.hpp"
#include "net/event_loop.hpp"

namespace troupe::cluster {

/// The duties that fall to the oldest node: expelling those whose leases have run out, and sharing the
/// shards.
class Steward {
 public:
  explicit Steward(const Trial& trial) : trial_(trial) {}

  /// After each renewal, whether or not the duties are this node's. True if it has changed the roll.
  bool attend(postgres::Connection& database, const Roll& roll, NodeId self);

 private:
  [[nodiscard]] mesh::Holders plan(const Roll& roll) const;

  const Trial& trial_;
  net::Clock::time_point attended_at_;
  net::Clock::time_point in_touch_since_;  // With the database.
  net::Clock::time_point shared_at_;
  mesh::Holders holders_{};
  bool was_recovering_ = true;
};

}  // namespace troupe::cluster
