#pragma once

#include <functional>

#include "cluster/postgres.hpp"
#include "cluster/roll.hpp"

// The database's record of nodes and leases. Each function may throw a `postgres::Error`.

namespace troupe::cluster {

struct IdBlock {
  static constexpr world::EntityId size = 1 << 22;

  world::EntityId first = 0;
};

struct Enrolment {
  NodeId node = 0;
  IdBlock ids;
};

Roll read_roll(postgres::Connection& database);

/// Gives a new lease, unless the cluster's fingerprint is another.
std::optional<Enrolment> enrol(postgres::Connection& database, const std::string& fingerprint,
                               const std::string& url);

/// If no node has a lease, expels them all, forgets the entities that are not persistent, and calls `fill`,
/// while no other node can join. Gives the first lease if that succeeds. `other` is a second connection.
std::optional<Enrolment> found(postgres::Connection& database, postgres::Connection& other,
                               const std::string& fingerprint, const std::string& url,
                               const std::function<bool()>& fill);

/// False if the node has been expelled. Until then, even a lease that has run out can be renewed.
bool renew(postgres::Connection& database, NodeId node, const Standing& standing);
IdBlock take_ids(postgres::Connection& database);

/// Each frees the entities of the nodes that it removes.
void leave(postgres::Connection& database, NodeId node);
void expel_lapsed(postgres::Connection& database);

/// Does nothing if they are no longer `before`.
void set_holders(postgres::Connection& database, const mesh::Holders& before, const mesh::Holders& after);
/// Forgets the nodes that have gone and whose entities have all been taken up.
void tidy_up(postgres::Connection& database);

}  // namespace troupe::cluster
