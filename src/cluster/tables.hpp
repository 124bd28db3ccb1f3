#pragma once

#include "cluster/postgres.hpp"
#include "mesh/consignment.hpp"

namespace troupe::cluster {

/// Makes the schema `troupe` if it is absent. Throws if it is of a later version.
void make_tables(postgres::Connection& database);

// An entity's `owner` is a node's id, or one of these.
inline constexpr std::int64_t handed_over = 0;
inline constexpr std::int64_t unloaded = -1;  ///< No node has had it since the cluster started.

/// Rows of `troupe.entities`, as one array for each column.
struct EntityColumns {
  void add(const mesh::Row& row, std::int64_t owner);
  /// For `unnest`: id, shard, owner, is_persistent, components and baggage.
  void append_to(std::vector<postgres::Value>& values) const;

  std::vector<std::int64_t> ids, shards, owners, persistence;
  std::vector<std::string> components, baggage;
};

/// Stores such rows from the first six parameters. `condition` and `update_condition` are SQL.
std::string save_statement(std::string_view condition, std::string_view update_condition);

/// From the next two columns, which are the id and the components. Throws if they are damaged.
schema::Entity read_entity(postgres::Row& row);

}  // namespace troupe::cluster
