#include "world/world.hpp"

#include <fmt/core.h>

#include "base/prefetch.hpp"
#include "schema/lookup.hpp"
#include "world/limits.hpp"
#include "world/parts.hpp"

namespace troupe::world {
namespace {

constexpr std::string_view system_attribute = "permission:system";

std::vector<std::string> attributes_of(const Login& login) {
  std::vector<std::string> attributes = login.attributes;
  attributes.push_back(login.type);
  std::erase(attributes, system_attribute);  // Only the permission gives it.
  attributes.push_back(attribute_of_worker(login.id));
  if (login.permissions.system) attributes.emplace_back(system_attribute);
  std::sort(attributes.begin(), attributes.end());
  attributes.erase(std::unique(attributes.begin(), attributes.end()), attributes.end());
  return attributes;
}

schema::Entity entity_of(const Login& login, EntityId id, Time now) {
  constexpr int connected = 2;
  std::string connection;
  wire::put_varint_field(connection, 1, connected);
  wire::put_varint_field(connection, 2, 0);
  wire::put_varint_field(connection, 3, now / milliseconds(1));
  std::string worker;
  wire::put_bytes_field(worker, 1, login.id);
  wire::put_bytes_field(worker, 2, login.type);
  wire::put_bytes_field(worker, 3, connection);
  const Acl acl{.read = {{std::string(system_attribute)}, {attribute_of_worker(login.id)}}};
  return {id, {{component::acl, acl_data(acl)}, {component::system, ""}, {component::worker, worker}}};
}

Result<Slot> add(WorldParts& world, schema::Entity entity) {
  const EntityId id = entity.id;
  const std::string place = id == 0 ? "a new entity" : fmt::format("entity {}", id);
  if (id < 0 || id > Ids::highest)
    return failure(place, fmt::format("an id must be from 1 to {}", Ids::highest));
  Result<Scribe::Checked> checked = world.check(std::move(entity), limits::value_bytes);
  if (!checked) {
    schema::prefix_place(checked.error(), place);
    return failure(checked.error());
  }
  if (id == 0) checked->entity.id = world.ids.take();
  world.ids.skip_to(id + 1);
  return world.scribe.add(std::move(*checked));
}

void tell(WorldParts& world, Worker& worker, Scene& scene) {
  scene.frames.begin(worker.key);
  if (!std::exchange(worker.is_welcomed, true)) {
    scene.frames.welcome({worker.login.id, worker.entity, worker.attributes, world.settings.precision_m,
                          world.settings.tick, scene.now});
  }
  worker.view.update(scene, world.authorities.take_alerts(worker.seat));
  scene.frames.end_view();
  if (!worker.view.is_filling()) {
    for (Op& op : std::exchange(worker.mail, {})) scene.frames.put(std::move(op));
    worker.complaints = 0;
  }
  scene.frames.end();
}

}  // namespace

Result<Scribe::Checked> WorldParts::check(schema::Entity entity, std::size_t most_bytes) const {
  if (entities.find(entity.id)) return failure("", fmt::format("there is already an entity {}", entity.id));
  if (entities.size() >= settings.most_entities)
    return failure("", fmt::format("the world has reached its limit of {} entities", settings.most_entities));
  return scribe.check(std::move(entity), most_bytes);
}

bool WorldParts::remove(Slot slot) {
  scribe.remove(slot);
  deleted.push_back(slot);
  return ledger.note_urgent(slot);
}

void WorldParts::leave(Worker& worker) {
  authorities.leave(worker.seat);
  remove(entities.find(worker.entity).value());
  roster.remove(worker);
}

void WorldParts::dismiss(Worker& worker, Parting parting, std::string reason) {
  dismissed.emplace_back(worker.key, op::Disconnect{parting, std::move(reason)});
  leave(worker);
}

World::World(std::shared_ptr<const schema::Schema> schema, Settings settings)
    : parts_(new WorldParts{std::move(schema), std::move(settings)}) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<EntityId> World::create(schema::Entity entity) {
  return add(*parts_, std::move(entity)).map([&](Slot slot) {
    parts_->ledger.note_urgent(slot);
    return parts_->entities.id(slot);
  });
}

Result<void> World::restore(schema::Entity entity) {
  schema::Components unknown;
  for (auto each = entity.components.begin(); each != entity.components.end();) {
    const auto at = each++;
    if (parts_->schema->component(at->first) == nullptr) unknown.insert(entity.components.extract(at));
  }
  return add(*parts_, std::move(entity)).map([&](Slot slot) {
    if (!unknown.empty())
      parts_->entities[slot].dormant = std::make_unique<schema::Components>(std::move(unknown));
    parts_->ledger.note_restored(slot);
  });
}

void World::remove(EntityId entity) {
  const std::optional<Slot> slot = parts_->entities.find(entity);
  if (slot && !parts_->entities.has(*slot, component::system)) parts_->remove(*slot);
}

void World::skip_ids(EntityId next_id) {
  parts_->ids.skip_to(next_id);
}

WorkerKey World::join(Login login, Time now) {
  WorldParts& world = *parts_;
  if (Worker* namesake = world.roster.find(login.id))
    world.dismiss(*namesake, Parting::replaced, "another connection has logged in as this worker");
  std::vector<std::string> attributes = attributes_of(login);
  Worker& worker = world.roster.add(std::move(login), attributes);
  world.authorities.join(worker.seat, worker.login.type, std::move(attributes));
  worker.entity = world.ids.take();
  world.scribe.add({entity_of(worker.login, worker.entity, now)});
  return worker.key;
}

void World::leave(WorkerKey worker) {
  if (Worker* found = parts_->roster.find(worker)) parts_->leave(*found);
}

void World::handle(WorkerKey worker, Request request, Time now) {
  if (Worker* found = parts_->roster.find(worker)) parts_->handle(*found, std::move(request), now);
}

bool World::awaits(WorkerKey worker, const request::Answer& answer) const {
  return parts_->commands.awaits(worker, answer.request);
}

std::uint64_t World::commands_given(WorkerKey worker) const {
  const Worker* found = parts_->roster.find(worker);
  return found != nullptr ? found->commands_given : 0;
}

bool World::move(WorkerKey worker, EntityId entity, const Coordinates& to) {
  WorldParts& world = *parts_;
  ++world.totals.updates_received;
  const Worker* found = world.roster.find(worker);
  const std::optional<Slot> slot = world.entities.find(entity);
  if (found == nullptr || !slot || world.authorities.mover(*slot) != found->seat || !is_in_range(to))
    return false;
  world.entities.move(*slot, to, true);
  return true;
}

void World::set_congested(WorkerKey worker, bool is_congested) {
  if (Worker* found = parts_->roster.find(worker)) found->view.set_congested(is_congested);
}

void World::tick(Time now, Outbox& outbox) {
  WorldParts& world = *parts_;
  world.authorities.settle(now);
  world.entities.publish();
  world.commands.tick(now);
  for (const Inquiry& inquiry : std::exchange(world.inquiries, {})) {
    if (Worker* worker = world.roster.find(inquiry.worker))
      world.roster.respond(worker->key, answer(world.entities, world.authorities, *worker, inquiry, now));
  }

  Frames frames(outbox, now);
  Scene scene{*world.schema, world.entities, world.authorities, frames, now};
  std::vector<Worker*> overfull;
  for (Seat seat = 0; seat < world.roster.end(); ++seat) {
    if (const Worker* later = world.roster.at(seat + 2)) prefetch(later, sizeof *later);
    if (const Worker* next = world.roster.at(seat + 1)) next->view.prepare();
    Worker* worker = world.roster.at(seat);
    if (worker == nullptr) continue;
    tell(world, *worker, scene);
    if (worker->view.held_bytes() > limits::held_bytes) overfull.push_back(worker);
  }
  world.totals.updates_sent += scene.updates_sent;

  world.ledger.note_news();
  for (const Slot slot : std::exchange(world.deleted, {})) world.authorities.forget(slot);
  world.entities.forget_changes();

  for (Worker* worker : overfull) {
    world.dismiss(*worker, Parting::too_slow,
                  fmt::format("over {} MiB of updates were waiting for it", limits::held_bytes >> 20));
  }
  for (const auto& [key, why] : std::exchange(world.dismissed, {})) outbox.dismiss(key, why);
}

std::optional<Changes> World::take_changes(bool all) {
  return parts_->ledger.take(all, parts_->ids.next());
}

void World::committed(std::uint64_t serial) {
  parts_->ledger.committed(serial);
}

void World::failed_to_commit(const Changes& changes, std::string_view reason) {
  parts_->ledger.failed(changes, reason);
}

std::vector<schema::Entity> World::snapshot() const {
  std::vector<schema::Entity> entities;
  for (const Slot slot : parts_->entities.having(component::persistence))
    entities.push_back(parts_->ledger.saved_form(slot));
  std::sort(entities.begin(), entities.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
  return entities;
}

}  // namespace troupe::world
