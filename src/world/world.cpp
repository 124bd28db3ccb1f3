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
  discard(slot);
  return ledger.note_urgent(slot);
}

void WorldParts::discard(Slot slot) {
  scribe.remove(slot);
  deleted.push_back(slot);
}

std::unique_ptr<schema::Components> WorldParts::take_dormant(schema::Entity& entity) const {
  schema::Components unknown;
  for (auto each = entity.components.begin(); each != entity.components.end();) {
    const auto at = each++;
    if (schema->component(at->first) == nullptr) unknown.insert(entity.components.extract(at));
  }
  return unknown.empty() ? nullptr : std::make_unique<schema::Components>(std::move(unknown));
}

void WorldParts::tether(Slot slot, EntityId worker) {
  entities[slot].tether = worker;
  tethered[worker] = entities.id(slot);
}

void WorldParts::cut_tether(EntityId worker) {
  const auto entry = tethered.extract(worker);
  if (const std::optional<Slot> slot = entry ? entities.find(entry.mapped()) : std::nullopt) remove(*slot);
}

Worker& WorldParts::join(Login login, EntityId entity, Time now, NodeId node) {
  std::vector<std::string> attributes = attributes_of(login);
  Worker& worker = roster.add(std::move(login), entity, attributes, node);
  worker.joined_at = now;
  authorities.join(worker.seat, worker.login.type, std::move(attributes), node != this_node);
  scribe.add({entity_of(worker.login, entity, now)});
  return worker;
}

void WorldParts::leave(Worker& worker) {
  if (abroad != nullptr) abroad->see_off(worker);
  cut_tether(worker.entity);
  authorities.leave(worker.seat);
  discard(entities.find(worker.entity).value());
  roster.remove(worker);
}

void WorldParts::dismiss(Worker& worker, Parting parting, std::string reason) {
  op::Disconnect why{parting, std::move(reason)};
  if (worker.node == this_node) {
    dismissed.emplace_back(worker.key, std::move(why));
  } else {
    abroad->dismiss(worker, why);
  }
  leave(worker);
}

void WorldParts::replace(Worker& worker) {
  dismiss(worker, Parting::replaced, "another connection has taken this worker's id");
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
  std::unique_ptr<schema::Components> dormant = parts_->take_dormant(entity);
  return add(*parts_, std::move(entity)).map([&](Slot slot) {
    parts_->entities[slot].dormant = std::move(dormant);
    parts_->ledger.note_restored(slot);
  });
}

void World::remove(EntityId entity) {
  const std::optional<Slot> slot = parts_->entities.find(entity);
  if (slot && !parts_->entities.has(*slot, component::system) && !parts_->authorities.is_foreign(*slot))
    parts_->remove(*slot);
}

void World::tether(EntityId entity, WorkerKey worker) {
  parts_->tether(parts_->entities.find(entity).value(), parts_->roster.find(worker)->entity);
}

void World::skip_ids(EntityId next_id) {
  parts_->ids.skip_to(next_id);
}

WorkerKey World::join(Login login, Time now) {
  WorldParts& world = *parts_;
  if (Worker* namesake = world.roster.find(login.id)) {
    now = std::max(now, namesake->joined_at + 1_us);  // Every node must take this one for the later.
    world.replace(*namesake);
  }
  const Worker& worker = world.join(std::move(login), world.ids.take(), now, this_node);
  if (world.abroad != nullptr) world.abroad->announce(worker);
  return worker.key;
}

void World::leave(WorkerKey worker) {
  if (Worker* found = parts_->roster.find(worker)) parts_->leave(*found);
}

const Login* World::login_of(std::string_view id) const {
  const Worker* found = parts_->roster.find(id);
  return found != nullptr ? &found->login : nullptr;
}

void World::dismiss(std::string_view id, const op::Disconnect& why) {
  if (Worker* found = parts_->roster.find(id)) parts_->dismiss(*found, why.parting, why.reason);
}

void World::handle(WorkerKey worker, Request request, Time now) {
  Worker* found = parts_->roster.find(worker);
  if (found == nullptr || (parts_->abroad != nullptr && parts_->abroad->divert(*found, request, now))) return;
  parts_->handle(*found, std::move(request), now);
}

bool World::awaits(WorkerKey worker, const request::Answer& answer) const {
  return parts_->commands.awaits(worker, answer.request);
}

std::uint64_t World::commands_given(WorkerKey worker) const {
  const Worker* found = parts_->roster.find(worker);
  return found != nullptr ? found->commands_given : 0;
}

bool World::move(WorkerKey worker, EntityId entity, const Coordinates& to, Time now) {
  WorldParts& world = *parts_;
  const Worker* found = world.roster.find(worker);
  const std::optional<Slot> slot = world.entities.find(entity);
  if (found == nullptr || !slot || world.authorities.mover(*slot) != found->seat || !is_in_range(to))
    return false;
  if (world.abroad == nullptr || world.abroad->is_at_hand(*slot, now)) {
    ++world.totals.updates_received;
    world.entities.move(*slot, to, true);
  } else {
    handle(worker, request::Update{0, entity, component::position, {position_data(to)}, true}, now);
  }
  return true;
}

void World::set_congested(WorkerKey worker, bool is_congested) {
  if (Worker* found = parts_->roster.find(worker)) found->view.set_congested(is_congested);
}

void World::tick(Time now, Outbox& outbox) {
  WorldParts& world = *parts_;
  if (world.abroad == nullptr || world.abroad->is_in_charge(now)) world.authorities.settle(now);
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
    if (const Worker* later = world.roster.local_at(seat + 2)) prefetch(later, sizeof *later);
    if (const Worker* next = world.roster.local_at(seat + 1)) next->view.prepare();
    Worker* worker = world.roster.local_at(seat);
    if (worker == nullptr) continue;
    tell(world, *worker, scene);
    if (worker->view.held_bytes() > limits::held_bytes) overfull.push_back(worker);
  }
  world.totals.updates_sent += scene.updates_sent;

  if (world.abroad != nullptr) world.abroad->report(now);
  world.ledger.note_news();
  for (const Slot slot : std::exchange(world.deleted, {})) world.authorities.forget(slot);
  world.entities.forget_changes();

  for (Worker* worker : overfull) {
    world.dismiss(*worker, Parting::too_slow,
                  fmt::format("over {} MiB of updates were waiting for it", limits::held_bytes >> 20));
  }
  for (const auto& [key, why] : std::exchange(world.dismissed, {})) outbox.dismiss(key, why);
  if (world.abroad != nullptr) world.abroad->conclude(now);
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
