#include "serve/stage_entities.hpp"

#include <initializer_list>

#include "base/bytes.hpp"
#include "base/wire.hpp"

namespace troupe::cli {
namespace {

namespace standard = world::component;

std::string field(std::uint32_t id, std::string_view bytes) {
  std::string message;
  wire::put_bytes_field(message, id, bytes);
  return message;
}

std::string facing_data(double yaw_deg) {
  std::string data;
  wire::put_tag(data, 1, wire::Kind::fixed32);
  append_little_endian(data, wire::same_bits<std::uint32_t>(static_cast<float>(yaw_deg)), sizeof(float));
  return data;
}

std::string performance_data(const PerformerPlan& plan) {
  std::string data = field(1, plan.score) + field(2, plan.timeline) + field(3, plan.character);
  wire::put_varint_field(data, 4, static_cast<std::uint64_t>(plan.timing.start.us));
  wire::put_double_field(data, 5, plan.timing.rate);
  wire::put_varint_field(data, 6, plan.timing.seed);
  wire::put_varint_field(data, 7, plan.timing.loop ? 1 : 0);
  return data;
}

/// One of a ComponentInterest's queries: these components of whatever is within a sphere round the entity.
std::string query_within(double radius_m, std::initializer_list<schema::ComponentId> results) {
  constexpr std::uint32_t relative_sphere = 4;
  std::string sphere;
  wire::put_double_field(sphere, 1, radius_m);
  std::string ids;
  for (const schema::ComponentId id : results) wire::put_varint(ids, id);
  return field(1, field(1, field(relative_sphere, sphere)) + field(3, ids));
}

std::string interest_data(const GuestPlan& plan) {
  const std::string far =
      query_within(plan.sight_m, {standard::position, component::performance, component::name,
                                  component::facing, component::avatar, component::emote});
  const std::string near = query_within(plan.earshot_m, {component::voice, component::gaze});
  std::string entry;
  wire::put_varint_field(entry, 1, standard::position);
  return field(1, entry + field(2, far + near));
}

schema::Entity figure(std::string_view type, std::string_view name, const Place& place, world::Acl acl) {
  acl.read.emplace_back();  // Every worker has all of no attributes.
  return {.components = {{standard::acl, world::acl_data(acl)},
                         {standard::metadata, world::metadata_data(type)},
                         {standard::position, world::position_data(place.position)},
                         {component::name, field(1, name)},
                         {component::facing, facing_data(place.yaw_deg)}}};
}

}  // namespace

schema::Entity performer_entity(const PerformerPlan& plan) {
  schema::Entity entity = figure("performer", plan.name, plan.place, {});
  entity.components[component::performance] = performance_data(plan);
  return entity;
}

schema::Entity guest_entity(const GuestPlan& plan) {
  world::Acl acl;
  for (const schema::ComponentId id :
       {standard::position, component::facing, component::emote, component::voice, component::gaze})
    acl.write[id] = {{world::attribute_of_worker(plan.worker)}};
  schema::Entity entity = figure("guest", plan.name, plan.place, acl);
  entity.components[component::avatar] = field(1, plan.character);
  entity.components[standard::interest] = interest_data(plan);
  for (const schema::ComponentId id : {component::emote, component::voice, component::gaze})
    entity.components[id] = {};
  return entity;
}

}  // namespace troupe::cli
