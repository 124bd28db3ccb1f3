#include "cluster/tables.hpp"

#include <fmt/core.h>

#include "schema/changes.hpp"

namespace troupe::cluster {
namespace {

constexpr std::int64_t layout_version = 1;

// It is all one transaction, and the lock makes nodes that start together take turns.
constexpr const char* layout = R"(
  SELECT pg_advisory_xact_lock(hashtext('troupe.layout'));
  DO $$ BEGIN IF to_regclass('troupe.world') IS NULL THEN
    CREATE SCHEMA IF NOT EXISTS troupe;
    CREATE SEQUENCE troupe.epochs;
    CREATE TABLE troupe.world (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      layout_version bigint NOT NULL,
      name text NOT NULL DEFAULT replace(gen_random_uuid()::text, '-', ''), -- In the subjects of its messages.
      next_id bigint,                          -- Null until it first holds a world.
      fingerprint text NOT NULL DEFAULT '',    -- Of what all its nodes must agree on.
      newest_node bigint NOT NULL DEFAULT 0,
      holders bigint[] NOT NULL DEFAULT '{}',  -- The node of each shard.
      revocations bigint NOT NULL DEFAULT 0);  -- It rises with each.
    CREATE TABLE troupe.nodes (
      id bigint PRIMARY KEY,                   -- The epoch of its lease.
      expiry timestamptz,                      -- Null once it has gone, while entities still name it.
      url text NOT NULL,
      state bigint NOT NULL DEFAULT 0,
      hears bigint NOT NULL DEFAULT 0,
      entities bigint NOT NULL DEFAULT 0,
      workers bigint NOT NULL DEFAULT 0,
      loads bytea NOT NULL DEFAULT '');
    CREATE TABLE troupe.fences (               -- A node can write for only as long as it has a row here.
      node bigint PRIMARY KEY,
      serial bigint NOT NULL DEFAULT 0,        -- Of its last exchange.
      term bigint NOT NULL DEFAULT 0);         -- Of the entities that it took up in that.
    CREATE TABLE troupe.entities (
      id bigint PRIMARY KEY,
      shard bigint NOT NULL,
      owner bigint NOT NULL,
      term bigint NOT NULL DEFAULT 0,
      is_persistent boolean NOT NULL,
      components bytea NOT NULL,
      baggage bytea NOT NULL) WITH (fillfactor = 50);
    CREATE INDEX ON troupe.entities (owner, term);
    CREATE TABLE troupe.revocations (fingerprint text PRIMARY KEY, expiry_us bigint NOT NULL);
    CREATE TABLE troupe.assets (hash text PRIMARY KEY, bytes bytea NOT NULL);
    ALTER TABLE troupe.assets ALTER bytes SET STORAGE EXTERNAL;
    INSERT INTO troupe.world (layout_version) VALUES (1);
  END IF; END $$)";

}  // namespace

void make_tables(postgres::Connection& database) {
  database.execute(layout);
  const std::int64_t version = database.run("SELECT layout_version FROM troupe.world")[0].number();
  if (version <= layout_version) return;
  throw postgres::Error(
      fmt::format("this database is of version {}, and this Troupe reads up to {}", version, layout_version));
}

void EntityColumns::add(const mesh::Row& row, std::int64_t owner) {
  ids.push_back(row.entity.id);
  shards.push_back(row.shard);
  owners.push_back(owner);
  persistence.push_back(row.entity.components.contains(world::component::persistence) ? 1 : 0);
  components.push_back(schema::pack(row.entity.components));
  baggage.push_back(row.baggage);
}

void EntityColumns::append_to(std::vector<postgres::Value>& values) const {
  for (const auto* numbers : {&ids, &shards, &owners, &persistence}) values.emplace_back(*numbers);
  for (const auto* blobs : {&components, &baggage}) values.emplace_back(*blobs);
}

std::string save_statement(std::string_view condition, std::string_view update_condition) {
  return fmt::format(R"(
    INSERT INTO troupe.entities AS old (id, shard, owner, is_persistent, components, baggage)
    SELECT id, shard, owner, persistence = 1, components, baggage
    FROM unnest($1, $2, $3, $4, $5, $6) AS new (id, shard, owner, persistence, components, baggage) WHERE {}
    ON CONFLICT (id) DO UPDATE SET (shard, owner, is_persistent, components, baggage) =
      (excluded.shard, excluded.owner, excluded.is_persistent, excluded.components, excluded.baggage) WHERE {})",
                     condition, update_condition);
}

schema::Entity read_entity(postgres::Row& row) {
  const std::int64_t id = row.number();
  Result<schema::Components> components = schema::unpack(row.bytes());
  if (!components)
    throw postgres::Error(fmt::format("entity {} is damaged: {}", id, components.error().cause));
  return {id, std::move(*components)};
}

}  // namespace troupe::cluster
