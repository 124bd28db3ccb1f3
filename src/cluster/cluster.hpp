#pragma once

#include <functional>
#include <string>

#include "mesh/shards.hpp"
#include "net/node.hpp"

// One world on several nodes, with PostgreSQL for ownership and storage and NATS for traffic.
// docs/cluster.md has the design.

namespace troupe::cluster {

/// Of an entity's way from one node to another.
enum class Step {
  put_down,  ///< The old node has let go, and storage does not know.
  stored,    ///< Storage has it, and the new node has not been told.
  woken,     ///< The new node has been told.
  claimed,   ///< Storage has it as the new node's, which has not loaded it.
  taken_up,
};

/// For the programs that try a cluster out. No flag of `troupe` sets these.
struct Trial {
  std::function<void(Step)> at_step;
  /// Takes the place of `mesh::share_out`.
  std::function<mesh::Holders(std::span<const world::NodeId>)> share_out;
  bool is_fenced = true;  ///< Without, a node ignores the end of its lease.
};

struct Options {
  std::string database_url;
  std::string nats_urls;     ///< With commas between. If it is empty, no other node can join.
  std::string nats_ca_file;  ///< The authorities to trust, as PEM, in place of the system's.
  std::string url;           ///< At which clients can reach this node. It may be empty.
  Trial trial;
};

/// Makes its tables if they are absent. `commit` fails unless the world is new, or is being founded.
[[nodiscard]] Result<std::unique_ptr<net::Storage>> open_postgres(const std::string& url, double shard_m);

/// Joins the nodes that use the database, or starts the world if there are none.
[[nodiscard]] Result<net::Node> open_node(net::NodeOptions node, const Options& options,
                                          net::HttpServer server);

}  // namespace troupe::cluster
