#include "cluster/registry.hpp"

#include <fmt/core.h>

#include "cluster/tables.hpp"

namespace troupe::cluster {
namespace {

using postgres::Connection;
using postgres::Rows;

const std::string new_expiry = fmt::format("clock_timestamp() + interval '{} microseconds'", lease_length.us);

std::string microseconds_of(std::string_view time) {
  return fmt::format("(extract(epoch FROM {}) * 1000000)::bigint", time);
}

/// Taking a fence away waits for any exchange that is under way.
std::string removal_of_nodes(std::string_view condition) {
  return fmt::format(R"(
    WITH gone AS (UPDATE troupe.nodes SET expiry = NULL WHERE {} RETURNING id)
    DELETE FROM troupe.fences WHERE node IN (SELECT id FROM gone))",
                     condition);
}

Roll::Node read_node(postgres::Row& row) {
  Roll::Node node{static_cast<NodeId>(row.number()), std::string(row.bytes()), Time{row.number()}};
  node.standing = {static_cast<State>(row.number()), row.number(), row.number(), row.number()};
  wire::Reader loads(row.bytes());
  for (std::int64_t& load : node.standing.loads) load = static_cast<std::int64_t>(loads.varint());
  return node;
}

std::vector<std::int64_t> numbers_of(const mesh::Holders& holders) {
  return {holders.begin(), holders.end()};
}

}  // namespace

Roll read_roll(Connection& database) {
  // One statement, so that it is all of one moment. Each node's row repeats the world's.
  static const std::string statement = fmt::format(
      R"(
    SELECT nodes.id, url, {}, state, hears, entities, workers, loads,
      {}, name, fingerprint, newest_node, holders, revocations,
      (SELECT true FROM troupe.entities
       WHERE owner = ANY(ARRAY(SELECT id FROM troupe.nodes WHERE expiry IS NULL) || {}::bigint) ORDER BY owner LIMIT 1),
      (SELECT true FROM troupe.entities WHERE owner = {} ORDER BY term LIMIT 1)
    FROM troupe.world LEFT JOIN troupe.nodes ON expiry IS NOT NULL ORDER BY nodes.id)",
      microseconds_of("expiry - now()"), microseconds_of("clock_timestamp()"), fmt::format("({})", unloaded),
      handed_over);
  const Rows rows = database.run(statement);
  postgres::Row row = rows[0];
  read_node(row);
  Roll roll{Time{row.number()}, std::string(row.bytes()), std::string(row.bytes()),
            static_cast<NodeId>(row.number())};
  const std::vector<std::int64_t> holders = row.numbers();
  std::copy_n(holders.begin(), std::min(holders.size(), roll.holders.size()), roll.holders.begin());
  roll.revocations = row.number();
  roll.is_recovering = row.flag();
  roll.has_strays = row.flag();
  for (int index = 0; index < rows.size(); ++index) {
    row = rows[index];
    if (Roll::Node node = read_node(row); node.id != 0) roll.nodes.push_back(std::move(node));
  }
  return roll;
}

std::optional<Enrolment> enrol(Connection& database, const std::string& fingerprint, const std::string& url) {
  // The world's row makes nodes join one at a time, and so in the order of their ids.
  const Rows rows = database.run(fmt::format(R"(
    WITH new AS (
      UPDATE troupe.world SET newest_node = nextval('troupe.epochs'), next_id = coalesce(next_id, 1) + $3
      WHERE fingerprint = $1 RETURNING newest_node AS id, next_id - $3 AS first_id),
    node AS (INSERT INTO troupe.nodes (id, expiry, url) SELECT id, {}, $2 FROM new),
    fence AS (INSERT INTO troupe.fences (node) SELECT id FROM new)
    SELECT id, first_id FROM new)",
                                             new_expiry),
                                 {fingerprint, url, IdBlock::size});
  if (rows.empty()) return std::nullopt;
  postgres::Row row = rows[0];
  return Enrolment{static_cast<NodeId>(row.number()), {row.number()}};
}

std::optional<Enrolment> found(Connection& database, Connection& other, const std::string& fingerprint,
                               const std::string& url, const std::function<bool()>& fill) {
  // The lock lasts until this transaction ends, in whatever way.
  database.execute("BEGIN");
  const bool is_alone =
      database.run("SELECT pg_try_advisory_xact_lock(hashtext('troupe.founding'))")[0].flag();
  if (is_alone)
    other.execute("BEGIN; SELECT FROM troupe.world FOR UPDATE; SELECT FROM troupe.nodes FOR UPDATE");
  if (!is_alone || !other.run("SELECT FROM troupe.nodes WHERE expiry > clock_timestamp()").empty()) {
    database.close();
    other.close();
    return std::nullopt;
  }
  other.execute(fmt::format(R"(
    DELETE FROM troupe.fences; DELETE FROM troupe.nodes;
    DELETE FROM troupe.entities WHERE NOT is_persistent;
    UPDATE troupe.entities SET owner = {0}, baggage = '' WHERE owner <> {0};
    UPDATE troupe.world SET fingerprint = '';
    COMMIT)",
                            unloaded));
  if (!fill()) {
    database.close();
    return std::nullopt;
  }
  other.execute("ANALYZE troupe.entities");
  database.run("UPDATE troupe.world SET fingerprint = $1, holders = $2", {fingerprint, numbers_of({})});
  const std::optional<Enrolment> enrolment = enrol(database, fingerprint, url);
  database.execute("COMMIT");
  return enrolment;
}

bool renew(Connection& database, NodeId node, const Standing& standing) {
  std::string loads;
  for (const std::int64_t load : standing.loads) wire::put_varint(loads, load);
  static const std::string statement = fmt::format(R"(
    UPDATE troupe.nodes SET (expiry, state, hears, entities, workers, loads) = ({}, $2, $3, $4, $5, $6)
    WHERE id = $1 AND expiry IS NOT NULL RETURNING id)",
                                                   new_expiry);
  return !database
              .run(statement, {node, static_cast<int>(standing.state), standing.hears, standing.entities,
                               standing.workers, postgres::Blob{loads}})
              .empty();
}

IdBlock take_ids(Connection& database) {
  return {
      database
          .run("UPDATE troupe.world SET next_id = next_id + $1 RETURNING next_id - $1", {IdBlock::size})[0]
          .number()};
}

void leave(Connection& database, NodeId node) {
  database.run(removal_of_nodes("id = $1"), {node});
}

void expel_lapsed(Connection& database) {
  database.run(removal_of_nodes("expiry < now()"));
}

void set_holders(Connection& database, const mesh::Holders& before, const mesh::Holders& after) {
  database.run("UPDATE troupe.world SET holders = $2 WHERE holders = $1",
               {numbers_of(before), numbers_of(after)});
}

void tidy_up(Connection& database) {
  database.run(R"(
    DELETE FROM troupe.nodes
    WHERE expiry IS NULL AND (SELECT true FROM troupe.entities WHERE owner = nodes.id ORDER BY term LIMIT 1) IS NULL)");
}

}  // namespace troupe::cluster
