#include "cluster/depot.hpp"

#include <fmt/core.h>

#include "cluster/tables.hpp"

namespace troupe::cluster {
namespace {

/// The fence's row stays locked until the commit, so a node cannot be expelled half-way. Being one statement
/// with a short answer, it holds that lock for no longer if the node is paused.
std::string exchange_statement(const Exchange& exchange) {
  const std::string_view has_lease = exchange.is_fenced ? "EXISTS (SELECT FROM fence)" : "true";
  const std::string_view is_own = exchange.is_fenced ? "old.owner = $8" : "true";
  return fmt::format(R"(
    WITH fence AS (
      UPDATE troupe.fences SET serial = $9, term = CASE WHEN $10 > 0 THEN nextval('troupe.epochs') ELSE -1 END
      WHERE node = $8 AND serial < $9 RETURNING term),
    saved AS ({2}),
    dropped AS (DELETE FROM troupe.entities AS old WHERE id = ANY($7) AND {0} AND {1}),
    claimed AS (
      UPDATE troupe.entities SET owner = $8, term = (SELECT term FROM fence)
      WHERE EXISTS (SELECT FROM fence) AND id = ANY(ARRAY(
        SELECT id FROM troupe.entities
        WHERE owner = ANY(ARRAY(SELECT id FROM troupe.nodes WHERE expiry IS NULL) || ARRAY[{3}, {4}]::bigint[])
          AND shard = ANY(ARRAY(SELECT unnest(array_positions(holders, $8)) - 1 FROM troupe.world))
        LIMIT $10 FOR UPDATE SKIP LOCKED))
      RETURNING id)
    SELECT EXISTS (SELECT FROM fence), EXISTS (SELECT FROM claimed))",
                     has_lease, is_own, save_statement(has_lease, is_own), handed_over, unloaded);
}

Receipt receipt_of(postgres::Connection& database, world::NodeId node) {
  const postgres::Rows rows = database.run(R"(
    SELECT term, id, components, baggage FROM troupe.entities
    WHERE owner = $1 AND term = (SELECT term FROM troupe.fences WHERE node = $1))",
                                           {node});
  Receipt receipt;
  for (int index = 0; index < rows.size(); ++index) {
    postgres::Row row = rows[index];
    const auto term = static_cast<mesh::Term>(row.number());
    if (Result<schema::Entity> entity = postgres::attempt("", [&] { return read_entity(row); })) {
      receipt.arrivals.push_back({term, {.entity = std::move(*entity), .baggage = std::string(row.bytes())}});
    } else {
      receipt.damage.push_back(entity.error().cause);
    }
  }
  return receipt;
}

}  // namespace

Receipt carry_out(postgres::Connection& database, const Exchange& exchange) {
  EntityColumns columns;
  for (const mesh::Row& row : exchange.consignment.saved)
    columns.add(row, static_cast<std::int64_t>(exchange.node));
  for (const mesh::Row& row : exchange.consignment.put_down) columns.add(row, handed_over);
  std::vector<postgres::Value> values;
  columns.append_to(values);
  values.insert(values.end(), {exchange.consignment.dropped, exchange.node, exchange.serial,
                               exchange.takes_up ? Exchange::most_arrivals : 0});
  const postgres::Rows answer = database.run(exchange_statement(exchange), values);
  postgres::Row row = answer[0];
  const bool is_done_now = row.flag();
  if (is_done_now && !row.flag()) return {};
  // If it has a lease all the same, an earlier try was committed, and only its answer was lost.
  if (!is_done_now && database.run("SELECT FROM troupe.fences WHERE node = $1", {exchange.node}).empty())
    return {.is_refused = exchange.is_fenced};
  return receipt_of(database, exchange.node);
}

}  // namespace troupe::cluster
