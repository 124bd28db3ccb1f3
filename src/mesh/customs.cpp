#include "mesh/customs.hpp"

#include <fmt/core.h>

#include "schema/lookup.hpp"

namespace troupe::mesh {
namespace {

/// How far past a border an entity goes before it is handed over, so that one who walks along it stays put.
constexpr double margin_in_shards = 1.0 / 64;
constexpr std::size_t most_put_down = 2000;  // In one transaction.
constexpr std::int64_t load_of_change = 4;

}  // namespace

Shard Customs::shard_of(Slot slot) const {
  const world::Coordinates& at = *context_.world.entities.position(slot);
  return shard_at(at.x, at.z, shard_m_);
}

bool Customs::is_well_abroad(Slot slot) const {
  const world::Coordinates& at = *context_.world.entities.position(slot);
  const double margin_m = shard_m_ * margin_in_shards;
  for (const double x : {at.x - margin_m, at.x + margin_m}) {
    for (const double z : {at.z - margin_m, at.z + margin_m}) {
      if (holders_[shard_at(x, z, shard_m_)] == context_.id) return false;
    }
  }
  return true;
}

void Customs::set_holders(const Holders& holders) {
  if (std::exchange(holders_, holders) == holders) return;
  for (const Slot slot : context_.world.entities.all()) {
    if (context_.holds(slot) && is_well_abroad(slot)) strays_.insert(context_.world.entities.id(slot));
  }
}

void Customs::note_moves() {
  ++ticks_;
  for (const Slot slot : context_.world.entities.changed()) {
    if (!context_.holds(slot)) continue;
    const Shard shard = shard_of(slot);
    ++changes_[shard];
    if (holders_[shard] != context_.id && is_well_abroad(slot))
      strays_.insert(context_.world.entities.id(slot));
  }
}

Loads Customs::take_loads() {
  Loads loads = std::exchange(changes_, {});
  const std::int64_t ticks = std::max<std::int64_t>(std::exchange(ticks_, 0), 1);
  for (std::int64_t& load : loads) load = load * load_of_change / ticks;
  for (const Slot slot : context_.world.entities.all()) {
    if (context_.holds(slot)) ++loads[shard_of(slot)];
  }
  return loads;
}

void Customs::put_down(Slot slot, Time now) {
  world::WorldParts& world = context_.world;
  const EntityId id = world.entities.id(slot);
  Row row{world.ledger.saved_form(slot), shard_of(slot)};
  Baggage baggage;
  baggage.tether = std::exchange(world.entities[slot].tether, 0);
  baggage.writers = writers_of(world, slot);
  baggage.watchers.push_back(context_.id);
  for (const world::Record::Stored& stored : world.entities[slot].components) {
    std::string data = world.entities.data(slot, stored.component);
    if (data != row.entity.components[stored.component])
      baggage.transient.components[stored.component] = data;
  }
  Custody& custody = context_.custody(slot);
  for (const Peer& peer : context_.peers) {
    if ((custody.watchers & peer.bit) != 0) baggage.watchers.push_back(peer.id);
  }
  row.baggage = bytes_of(baggage);
  put_down_.push_back(std::move(row));

  context_.peers.post(std::exchange(custody.watchers, 0), letter::Leaving{id});
  world.tethered.erase(baggage.tether);
  world.authorities.hand_over(slot);
  ghosts_.orphan(slot, now);
  successors_.note(id, 0, now);
  ++departures_;
}

void Customs::put_down_strays(Time now) {
  world::WorldParts& world = context_.world;
  std::vector<Slot> gone;
  for (auto next = strays_.begin(); next != strays_.end() && put_down_.size() < most_put_down;) {
    const auto stray = next++;
    const std::optional<Slot> slot = world.entities.find(*stray);
    if (slot && context_.holds(*slot) && is_well_abroad(*slot)) {
      const bool is_ready = world.entities.news(*slot).what == 0 && world.authorities.is_settled(*slot);
      const Peer* heir = context_.peers.reachable(holders_[shard_of(*slot)]);
      if (!is_ready || heir == nullptr || !heir->has_caught_up || !heir->is_prompt(now)) continue;
      put_down(*slot, now);
      gone.push_back(*slot);
    }
    strays_.erase(stray);
  }
  if (!gone.empty()) world.ledger.disown(gone);
}

void Customs::put_down_all(Time now) {
  const world::Entities& entities = context_.world.entities;
  std::vector<Slot> held;
  for (const Slot slot : entities.all()) {
    if (context_.holds(slot)) held.push_back(slot);
  }
  std::sort(held.begin(), held.end(), [&](Slot a, Slot b) { return entities.id(a) < entities.id(b); });
  for (const Slot slot : held) put_down(slot, now);
  context_.world.ledger.disown(held);
}

std::optional<Consignment> Customs::take_consignment(bool all) {
  world::WorldParts& world = context_.world;
  std::optional<world::Changes> changes = world.ledger.take(all, 1);  // Ids come in blocks that are stored.
  if (!changes && put_down_.empty()) return std::nullopt;
  Consignment consignment{.put_down = std::exchange(put_down_, {})};
  if (!changes) return consignment;
  consignment.serial = changes->serial;
  consignment.dropped = std::move(changes->dropped);
  for (schema::Entity& entity : changes->saved) {
    const Slot slot = world.entities.find(entity.id).value();
    const EntityId tether = world.entities[slot].tether;
    consignment.saved.push_back({std::move(entity), shard_of(slot), tether != 0 ? bytes_of({tether}) : ""});
  }
  return consignment;
}

Result<void> Customs::take_up(Arrival arrival) {
  world::WorldParts& world = context_.world;
  schema::Entity& entity = arrival.row.entity;
  const EntityId id = entity.id;
  Baggage baggage = read_baggage(arrival.row.baggage);
  for (auto& [component, data] : baggage.transient.components) entity.components[component] = std::move(data);
  std::unique_ptr<schema::Components> dormant = world.take_dormant(entity);
  Result<world::Scribe::Checked> checked = world.scribe.check(std::move(entity), limits::value_bytes);
  if (!checked) {
    schema::prefix_place(checked.error(), fmt::format("the database, entity {}", id));
    return failure(checked.error());
  }

  const Slot slot = ghosts_.conform(std::move(*checked), baggage.writers);
  world.authorities.take_over(slot);
  world.entities[slot].dormant = std::move(dormant);
  world.ledger.note_restored(slot);
  if (baggage.tether != 0) world.tether(slot, baggage.tether);
  context_.custody(slot) = {.term = arrival.term, .former = context_.custody(slot).source};
  PeerSet watchers = 0;
  for (const NodeId node : baggage.watchers) {
    if (const Peer* peer = context_.peers.find(node)) watchers |= peer->bit;
  }
  herald_.claim(slot, watchers);
  successors_.erase(id);
  if (is_well_abroad(slot)) strays_.insert(id);
  ++arrivals_;
  return {};
}

void Customs::tick(Time now) {
  successors_.tick(now, [this](EntityId entity) { return ghosts_.is_orphan(entity); });
}

void Customs::note_holder(EntityId entity, NodeId node, Time now) {
  if (successors_.find(entity) == 0) successors_.note(entity, node, now);
}

}  // namespace troupe::mesh
