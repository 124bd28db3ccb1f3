#include "net/routes/overview.hpp"

#include <algorithm>

#include "base/base64.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "net/routes/replies.hpp"
#include "schema_files/files.hpp"
#include "troupe/schema/values.hpp"

namespace troupe::net {
namespace {

Json to_json(const world::Coordinates& at) {
  return Json::Array{at.x, at.y, at.z};
}

Json to_json(const world::QueryShape& shape) {
  static constexpr std::array kinds{"sphere", "cylinder", "box"};
  Json::Object json;
  set(json, "kind", kinds.at(static_cast<std::size_t>(shape.kind)));
  set(json, "center", to_json(shape.center));
  set(json, "reach", to_json(shape.reach));
  set(json, "interval_ms", shape.interval.ms());
  return json;
}

Json to_json(const world::EntityMark& mark) {
  Json::Object json;
  set(json, "id", std::to_string(mark.id));
  set(json, "type", as_utf8(mark.type));
  set(json, "x", mark.at.x);
  set(json, "y", mark.at.y);
  set(json, "z", mark.at.z);
  set(json, "mover", mark.mover);
  return json;
}

Json worker_json(const NodeState& node, const Member& member, const world::WorkerSurvey& survey) {
  const Clock::time_point now = Clock::now();
  Json::Array shapes;
  for (const world::QueryShape& shape : survey.shapes) shapes.push_back(to_json(shape));
  Json::Object json;
  set(json, "id", member.id);
  set(json, "type", member.pass.token.claims.type);
  set(json, "attributes", Json::Array(survey.attributes.begin(), survey.attributes.end()));
  set(json, "name", member.pass.token.claims.name);
  set(json, "address", member.address);
  set(json, "connected_ms", (node.clock.at(now) - member.session->since()).ms());
  set(json, "lag_ms", time_of(member.session->socket().lag(now)).ms());
  set(json, "queued_bytes", member.session->socket().queued_bytes());
  set(json, "held_bytes", survey.held_bytes);
  set(json, "entities_in_view", survey.entities_in_view);
  set(json, "components_written", survey.components_written);
  set(json, "shapes", std::move(shapes));
  return json;
}

/// In order of joining.
Json workers_json(const NodeState& node) {
  std::vector<world::WorkerKey> keys;
  for (const auto& [key, member] : node.workers.members()) keys.push_back(key);
  std::sort(keys.begin(), keys.end());
  Json::Array workers;
  for (const world::WorkerKey key : keys) {
    if (const auto survey = node.world.survey_worker(key))
      workers.push_back(worker_json(node, node.workers.members().at(key), *survey));
  }
  return workers;
}

Json totals_json(const NodeState& node) {
  const world::Totals totals = node.world.totals();
  Json::Object json;
  set(json, "entities", totals.entities);
  set(json, "workers", totals.workers);
  set(json, "updates_received", totals.updates_received);
  set(json, "updates_sent", totals.updates_sent);
  set(json, "requests_refused", totals.requests_refused);
  set(json, "handovers", totals.handovers);
  set(json, "bytes_received", node.workers.traffic().bytes_received);
  set(json, "bytes_sent", node.workers.traffic().bytes_sent);
  set(json, "tick_ms", node.ticks.last.ms());
  set(json, "storage_lag_ms", time_of(node.keeper->lag()).ms());
  return json;
}

/// Empty for none.
std::string name_of(world::NodeId node) {
  return node != 0 ? std::to_string(node) : "";
}

Json to_json(const ClusterSurvey::Node& node) {
  Json::Object json;
  set(json, "id", name_of(node.id));
  set(json, "url", as_utf8(node.url));
  set(json, "state", node.state);
  set(json, "shards", node.shards);
  set(json, "entities", node.entities);
  set(json, "workers", node.workers);
  set(json, "lag_ms", node.lag.ms());
  return json;
}

Json cluster_json(const ClusterSurvey& cluster, std::size_t ghosts) {
  Json::Array nodes;
  for (const ClusterSurvey::Node& node : cluster.nodes) nodes.push_back(to_json(node));
  Json::Array shards;
  for (const ClusterSurvey::Shard& shard : cluster.shards)
    shards.emplace_back(Json::Object{{"node", name_of(shard.node)}, {"load", shard.load}});
  Json::Object json;
  set(json, "node", name_of(cluster.node));
  set(json, "shard_m", cluster.shard_m);
  set(json, "lease_ms", cluster.lease.ms());
  set(json, "ghosts", ghosts);
  set(json, "departures", cluster.departures);
  set(json, "arrivals", cluster.arrivals);
  set(json, "repairs", cluster.repairs);
  set(json, "gaps", cluster.gaps);
  set(json, "nodes", std::move(nodes));
  set(json, "shards", std::move(shards));
  return json;
}

/// Only storage has all of a cluster's.
Result<std::vector<schema::Entity>> persistent_entities(NodeState& node) {
  if (!node.loop.call([&] { return node.keeper->survey().has_value(); }))
    return node.loop.call([&] { return node.world.snapshot(); });
  return node.storage.load().map(
      [](std::optional<StoredWorld>&& stored) { return std::move(stored).value_or(StoredWorld{}).entities; });
}

/// A database may hold a component that the schema no longer has.
std::string name_of(const schema::Schema& schema, schema::ComponentId id) {
  const schema::Component* component = schema.component(id);
  return component != nullptr ? component->name : std::to_string(id);
}

Json writer_json(const schema::Schema& schema, const world::EntitySurvey::Writer& writer) {
  Json::Object json;
  set(json, "component", name_of(schema, writer.component));
  set(json, "component_id", writer.component);
  set(json, "worker", writer.worker);
  set(json, "successor", writer.successor);
  return json;
}

}  // namespace

Response get_overview(NodeState& node) {
  Json::Object overview;
  set(overview, "name", node.options.name);
  const std::vector<world::EntityMark> marks = node.loop.call([&] {
    set(overview, "time_ms", node.clock.now().ms());
    set(overview, "totals", totals_json(node));
    set(overview, "workers", workers_json(node));
    if (const auto cluster = node.keeper->survey())
      set(overview, "cluster", cluster_json(*cluster, node.world.totals().ghosts));
    return node.world.survey_entities();
  });
  Json::Array entities;
  entities.reserve(marks.size());
  for (const world::EntityMark& mark : marks) entities.push_back(to_json(mark));
  set(overview, "entities", std::move(entities));
  return json_reply(std::move(overview));
}

Response get_entity(NodeState& node, std::string_view id) {
  const schema::EntityId number = number_in<schema::EntityId>(id).value_or(0);
  const auto survey = node.loop.call([&] { return node.world.survey_entity(number); });
  if (!survey) return refusal(Status::not_found, "there is no such entity");

  const schema::Schema& schema = *node.options.schema;
  Json::Object components;
  for (const auto& [component, data] : survey->entity.components) {
    Result<Json> value = schema::to_json(schema, component, data);
    set(components, name_of(schema, component), value ? std::move(*value) : Json(to_base64(data)));
  }
  Json::Array writers;
  for (const auto& writer : survey->writers) writers.push_back(writer_json(schema, writer));
  Json::Object json;
  set(json, "id", std::to_string(number));
  set(json, "components", std::move(components));
  set(json, "writers", std::move(writers));
  return json_reply(std::move(json));
}

Response get_snapshot(NodeState& node, std::string_view format) {
  const bool is_json = format == "json";
  if (!is_json && !format.empty() && format != "binary")
    return refusal(Status::bad_request, "the format must be binary or json");
  const Result<std::vector<schema::Entity>> entities = persistent_entities(node);
  if (!entities) return storage_refusal(entities.error());
  Report ignored;
  Result<std::string> bytes =
      schema::snapshot_file(*node.options.schema, *entities,
                            is_json ? schema::SnapshotForm::json : schema::SnapshotForm::binary, ignored);
  if (!bytes) return refusal(Status::unprocessable, to_string(bytes.error()));
  Response response = bytes_reply(std::move(*bytes));
  if (is_json) response.headers["Content-Type"] = "application/json";
  response.headers["Content-Disposition"] =
      is_json ? "attachment; filename=snapshot.json" : "attachment; filename=world.snapshot";
  return response;
}

}  // namespace troupe::net
