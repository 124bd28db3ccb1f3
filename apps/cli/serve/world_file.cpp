#include "serve/world_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/files.hpp"
#include "base/text.hpp"
#include "net/address.hpp"
#include "schema_files/files.hpp"
#include "serve/section.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_posts_along = 100;

fs::path path_in(const WorldHome& home, std::string text) {
  return home.folder / paths::with_forward_slashes(std::move(text));
}

Result<schema::Schema> compile_schemas(Section& top, const WorldHome& home) {
  std::vector<fs::path> roots;
  for (const Json* root : top.texts("schemas")) roots.push_back(path_in(home, *root->string()));
  return schema::load_roots(roots).and_then(
      [](const auto& sources) { return schema::compile_for_world(sources); });
}

schema::ComponentId component_named(Section& section, const schema::Schema& schema, const std::string& name,
                                    const Json& where) {
  if (const schema::Component* component = schema.component(name)) return component->id;
  section.fields().fail(where, "there is no component " + in_quotes(name),
                        "give its whole name, such as improbable.Position");
  return 0;
}

world::GroundPoint read_point(Section& section, const Json& json, std::string_view what) {
  const Json::Array* pair = json.array();
  const auto is_coordinate = [](const Json& each) {
    return each.number() != nullptr && std::abs(*each.number()) <= world::most_coordinate_m;
  };
  if (pair != nullptr && pair->size() == 2 && std::all_of(pair->begin(), pair->end(), is_coordinate))
    return {*pair->front().number(), *pair->back().number()};
  section.fields().fail(json, fmt::format("{} must be two numbers, [x, z]", what));
  return {};
}

/// The middles of its cells.
std::vector<world::GroundPoint> read_grid(Section& section) {
  std::size_t columns = 1;
  std::size_t rows = 1;
  section.read("columns", columns, 1, most_posts_along);
  section.read("rows", rows, 1, most_posts_along);
  const Json* given = section.fields().require("size_m");
  if (given == nullptr) return {};
  const world::GroundPoint size = read_point(section, *given, R"("size_m")");
  if (size.x <= 0 || size.z <= 0) section.fields().fail(*given, R"("size_m" must be above 0 both ways)");
  const auto middle = [](std::size_t cell, std::size_t count) {
    return (static_cast<double>(cell) + 0.5) / static_cast<double>(count) - 0.5;
  };
  std::vector<world::GroundPoint> posts;
  for (std::size_t i = 0; i < columns * rows; ++i)
    posts.push_back({size.x * middle(i % columns, columns), size.z * middle(i / columns, rows)});
  return posts;
}

world::Layer read_layer(Section&& section) {
  world::Layer layer;
  section.read("margin_m", layer.margin_m, 0, world::most_coordinate_m);
  const Json* points = section.take("points");
  if (points == nullptr) layer.posts = read_grid(section);
  for (const Json& point : section.fields().list("points"))
    layer.posts.push_back(read_point(section, point, "a point"));
  if (points != nullptr && layer.posts.empty())
    section.fields().fail(*points, "a layer needs at least one point");
  return layer;
}

void read_client_limits(Section& section, net::ClientLimits& client, world::Permissions& may) {
  section.read("messages_per_second", client.messages_per_second, 5);
  section.read("bytes_per_second", client.bytes_per_second, 1024);
  section.read("frame_bytes", client.frame_bytes, limits::least_frame_bytes, limits::frame_bytes);
  section.read("queue_bytes", client.queue_bytes, limits::frame_bytes);
  section.read("hellos_per_minute", client.hellos_per_minute, 1);
  section.read("component_bytes", client.quotas.component_bytes, 1, limits::value_bytes);
  section.read("commands", client.quotas.commands, 0);
  section.read("query_tests", client.quotas.query_tests, 0);
  section.read("command_unread", may.command_unread);
}

void read_permissions(Section& section, net::WorkerType& type) {
  static constexpr std::array<std::string_view, 6> names{"create", "delete", "query",
                                                         "system", "upload", "operate"};
  world::Permissions& may = type.permissions;
  const std::array flags{&may.create, &may.remove,      &may.query,
                         &may.system, &type.may_upload, &type.may_operate};
  for (const Json* word : section.texts("permissions")) {
    const auto* const found = std::find(names.begin(), names.end(), lower_case(*word->string()));
    if (found != names.end()) {
      *flags.at(found - names.begin()) = true;
    } else {
      section.fields().fail(*word, "there is no permission " + in_quotes(*word->string()),
                            fmt::format("choose from {}", fmt::join(names, ", ")));
    }
  }
}

void read_worker_type(Section& top, const JsonMember& member, net::NodeOptions& options) {
  Section section = top.inner(member.value, "the worker type " + in_quotes(member.name));
  if (member.name == net::guest_type)
    section.fields().fail(member.value, R"(the type "guest" is not yours to describe)",
                          R"(set "guests" instead)");
  if (member.name.empty() || member.name.find(':') != std::string::npos)
    section.fields().fail(member.value, "the name of a worker type cannot be empty or hold a colon");
  net::WorkerType type;
  read_permissions(section, type);
  if (section.take("queried") != nullptr) type.permissions.queried.emplace();
  for (const Json* name : section.texts("queried"))
    type.permissions.queried->push_back(component_named(section, *options.schema, *name->string(), *name));
  read_client_limits(section, type.limits, type.permissions);
  if (const Json* layer = section.take("layer"))
    options.settings.layers[member.name] = read_layer(top.inner(*layer, "a layer"));
  options.worker_types[member.name] = std::move(type);
}

/// Of an object whose names are the user's.
std::span<const JsonMember> members_of(Section& section, std::string_view name) {
  const Json* json = section.take(name);
  if (json == nullptr) return {};
  if (json->object() != nullptr) return *json->object();
  section.fields().fail_type(name, *json, "an object in braces");
  return {};
}

void read_settings(Section& top, const schema::Schema& schema, world::Settings& settings) {
  top.read("precision_m", settings.precision_m, 1e-6, 1000);
  top.read("cell_m", settings.cell_m, 0.1, 1e6);
  double tick_hz = 1 / settings.tick.seconds();
  top.read("tick_hz", tick_hz, 1, 1000);
  settings.tick = Time::from_ms(1000 / tick_hz).value_or(settings.tick);
  top.read("handover_ms", settings.handover, 0);
  if (const Json* given = top.take("handover_ms_of")) {
    Section section = top.inner(*given, R"("handover_ms_of")");
    for (const JsonMember& member : members_of(top, "handover_ms_of"))
      section.read(member.name, settings.handover_of[component_named(top, schema, member.name, member.value)],
                   0);
  }
}

std::optional<net::GuestPolicy> read_guests(Section& top) {
  const Json* given = top.take("guests");
  if (given == nullptr || *given == Json(false)) return std::nullopt;
  net::GuestPolicy policy;
  if (*given == Json(true)) return policy;
  if (given->object() == nullptr)
    top.fields().fail_type("guests", *given, "true, false or an object in braces");
  Section section = top.inner(*given, R"("guests")");
  section.read("most", policy.most, 1);
  section.read("most_per_address", policy.most_per_address, 1);
  section.read("keep_out_ms", policy.keep_out, 0);
  section.read("logins_per_minute", policy.logins_per_minute, 1);
  read_client_limits(section, policy.limits, policy.permissions);
  return policy;
}

std::vector<std::string> read_proxies(Section& top) {
  std::vector<std::string> proxies;
  for (const Json* given : top.texts("proxies")) {
    if (std::optional<std::string> address = net::canonical_address(*given->string())) {
      proxies.push_back(std::move(*address));
    } else {
      top.fields().fail(*given, in_quotes(*given->string()) + " is not an IP address",
                        "a proxy on this machine is 127.0.0.1 or ::1");
    }
  }
  return proxies;
}

void read_limits(Section&& section, net::NodeOptions& options) {
  section.read("workers", options.limits.workers, 1);
  section.read("entities", options.settings.most_entities, 1);
  section.read("connections_per_address", options.limits.connections_per_address, 1);
  section.read("requests_per_second", options.limits.requests_per_second, 1);
  section.read("asset_cache_bytes", options.limits.asset_cache_bytes, 0);
  section.read("hello_ms", options.limits.hello, 1);
  section.read("lag_ms", options.limits.lag, 1);
}

}  // namespace

Result<WorldFile> read_world_file(const WorldHome& home, Report& report) {
  std::optional<Diagnostic> fault;
  Section top(home.json, "a world", fault, report);
  Result<schema::Schema> schema = compile_schemas(top, home);
  if (!schema && !fault) fault = schema.error();
  if (fault) return failure(*fault);

  WorldFile file;
  net::NodeOptions& options = file.options;
  std::error_code ignored;
  options.name = as_utf8(fs::canonical(home.folder, ignored).filename().string());
  top.read("name", options.name);
  options.schema = std::make_shared<schema::Schema>(std::move(*schema));
  std::string snapshot;
  top.read("snapshot", snapshot);
  if (!snapshot.empty()) file.snapshot = path_in(home, snapshot);
  read_settings(top, *options.schema, options.settings);
  top.read("shard_m", options.shard_m, 1, 1e6);
  options.worker_types[std::string(net::operator_type)] = {
      .permissions = {.create = true, .remove = true, .query = true, .system = true},
      .may_upload = true,
      .may_operate = true};
  for (const JsonMember& member : members_of(top, "workers")) read_worker_type(top, member, options);
  options.guests = read_guests(top);
  if (const Json* given = top.take("limits")) read_limits(top.inner(*given, R"("limits")"), options);
  options.proxies = read_proxies(top);
  file.stage = read_stage_plan(top);
  if (fault) return failure(*fault);
  return file;
}

}  // namespace troupe::cli
