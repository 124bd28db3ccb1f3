#pragma once

#include <sys/resource.h>

#include "audience.hpp"
#include "net/clock.hpp"
#include "net/node_options.hpp"
#include "net/token.hpp"
#include "troupe/schema/values.hpp"

// What the benchmarks of one node and of a cluster share.

namespace troupe {

inline constexpr int warm_up_ticks = 60;
inline constexpr int measured_ticks = 200;
inline constexpr int steps = warm_up_ticks + measured_ticks;
inline constexpr Time tick = 50_ms;
inline constexpr std::string_view secret = "a secret for the benchmark, on loopback";

inline std::string token_for(std::string type, std::string id) {
  return net::sign_token(
      {.type = std::move(type), .id = std::move(id), .expiry = net::system_time() + 3'600'000_ms}, secret);
}

inline std::string viewer_id(world::EntityId rides) {
  return fmt::format("viewer{}", rides);
}

inline rusage usage() {
  rusage used{};
  ::getrusage(RUSAGE_SELF, &used);
  return used;
}

/// User plus system, of all threads.
inline double cpu_ms() {
  const rusage used = usage();
  const auto ms = [](timeval time) { return 1e3 * time.tv_sec + 1e-3 * time.tv_usec; };
  return ms(used.ru_utime) + ms(used.ru_stime);
}

inline net::NodeOptions world_of_walkers() {
  net::NodeOptions options;
  options.schema = std::make_shared<const schema::Schema>(or_throw(schema::compile_for_world({})));
  options.settings.precision_m = 0.01;
  options.settings.tick = tick;
  options.secret = secret;
  options.worker_types["viewer"] = {};
  options.worker_types["mover"].limits = {.messages_per_second = SIZE_MAX, .bytes_per_second = SIZE_MAX};
  options.limits.silence = 3'600'000_ms;  // The viewers do not ping, and nor do Colyseus's.
  return options;
}

/// Any mover may move it. If it is ridden, its own viewer sees what is near.
inline schema::Entity walker_entity(const schema::Schema& schema, world::EntityId id,
                                    const world::Coordinates& at, bool is_ridden, bool is_persistent) {
  namespace component = world::component;
  static const std::string interest = or_throw(schema::from_json(
      schema, component::interest,
      or_throw(parse_json(fmt::format(
          R"({{"component_interest": [{{"key": 58, "value": {{"queries": [{{"result_component_id": [54],
              "constraint": {{"relative_cylinder_constraint": [{{"radius": {}}}]}}}}]}}}}]}})",
          Walkers::view_m)))));
  world::Acl acl{{{"viewer"}, {"mover"}}, {{component::position, {{"mover"}}}}};
  schema::Entity entity{id, {{component::position, position_data(at)}}};
  if (is_ridden) {
    acl.write[component::interest] = {{world::attribute_of_worker(viewer_id(id))}};
    entity.components[component::interest] = interest;
  }
  if (is_persistent) entity.components[component::persistence] = "";
  entity.components[component::acl] = acl_data(acl);
  return entity;
}

}  // namespace troupe
