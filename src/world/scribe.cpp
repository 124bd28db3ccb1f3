#include "world/scribe.hpp"

#include <fmt/core.h>

#include "schema/changes.hpp"
#include "troupe/schema/values.hpp"
#include "world/limits.hpp"

namespace troupe::world {
namespace {

bool is_required(ComponentId id) {
  return id == component::acl || id == component::position;
}

}  // namespace

Result<Scribe::Checked> Scribe::check(schema::Entity entity, std::size_t most_bytes) const {
  for (auto& [id, data] : entity.components) {
    if (component::is_restricted(id))
      return failure("", fmt::format("only the world itself may add the system component {}", id));
    Result<std::string> normal = fitting(schema::normalise(schema_, id, data), most_bytes);
    if (!normal) return failure(normal.error());
    data = std::move(*normal);
  }
  return accept(std::move(entity));
}

Result<Scribe::Checked> Scribe::accept(schema::Entity entity) {
  const schema::Components& components = entity.components;
  if (!components.contains(component::acl) || !components.contains(component::position))
    return failure("", "an entity needs both improbable.EntityAcl and improbable.Position");
  if (auto place = world::check(read_position(components.at(component::position))); !place)
    return failure(place.error());
  if (!components.contains(component::interest)) return Checked{std::move(entity)};
  return read_interest(components.at(component::interest)).map([&](Interest interest) {
    return Checked{std::move(entity), std::make_unique<const Interest>(std::move(interest))};
  });
}

Slot Scribe::add(Checked checked) {
  const Slot slot = entities_.add(checked.entity);
  entities_[slot].interest = std::move(checked.interest);
  authorities_.set_acl(slot, read_acl(checked.entity.components.at(component::acl)));
  return slot;
}

void Scribe::remove(Slot slot) {
  authorities_.revoke_all(slot);
  entities_.remove(slot);
}

Result<void> Scribe::obey(Slot slot, ComponentId component, std::string_view data) {
  if (component == component::acl) authorities_.set_acl(slot, read_acl(data));
  if (component != component::interest) return {};
  return read_interest(data).map([&](Interest interest) {
    entities_[slot].interest = std::make_unique<const Interest>(std::move(interest));
    authorities_.alert_writers(slot);
  });
}

Result<void> Scribe::move(Slot slot, std::string_view data, bool is_quiet) {
  const Coordinates to = read_position(data);
  return world::check(to).map([&] { entities_.move(slot, to, is_quiet); });
}

Result<void> Scribe::update(Slot slot, ComponentId component, const schema::Update& update, bool is_quiet,
                            std::size_t most_bytes) {
  Result<schema::Update> normal = schema::normalise(schema_, component, update);
  if (!normal) return failure(normal.error());
  if (component == component::position)
    return normal->fields.empty() ? Result<void>() : move(slot, normal->fields, is_quiet);

  Result<std::string> events = fitting(std::move(normal->events), most_bytes);
  if (!events) return failure(events.error());
  normal->events = std::move(*events);
  std::string data = entities_.data(slot, component);
  schema::apply(*normal, data);
  return fitting(std::move(data), most_bytes).and_then([&](std::string fitted) {
    return obey(slot, component, fitted).map([&] {
      entities_.update(slot, component, *normal, std::move(fitted), is_quiet);
    });
  });
}

void Scribe::repeat(Slot slot, ComponentId component, const schema::Update& update, bool is_quiet) {
  std::string data = entities_.data(slot, component);
  schema::apply(update, data);
  if (!obey(slot, component, data)) return;
  entities_.update(slot, component, update, std::move(data), is_quiet);
  Change& change = *find_component(entities_[slot].changes, component);
  change.foreign_event_bytes = change.update.events.size();
}

Result<void> Scribe::put_component(Slot slot, ComponentId component, std::string_view data,
                                   std::size_t most_bytes) {
  return fitting(schema::normalise(schema_, component, data), most_bytes).and_then([&](std::string normal) {
    if (component == component::position) return move(slot, normal, false);
    return obey(slot, component, normal).map([&] {
      entities_.put_component(slot, component, std::move(normal));
    });
  });
}

Result<void> Scribe::remove_component(Slot slot, ComponentId component) {
  if (is_required(component)) return failure("", "an entity must keep its EntityAcl and its Position");
  return obey(slot, component, {}).map([&] { entities_.remove_component(slot, component); });
}

}  // namespace troupe::world
