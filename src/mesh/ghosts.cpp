#include "mesh/ghosts.hpp"

namespace troupe::mesh {
namespace {

namespace component = world::component;

/// Long enough for a lost node's entities to be loaded elsewhere.
constexpr Time orphan_life = milliseconds(6000);

}  // namespace

std::optional<Slot> Ghosts::ghost_from(const Peer& peer, EntityId entity) const {
  const std::optional<Slot> slot = context_.world.entities.find(entity);
  return slot && context_.custody(*slot).source == peer.id ? slot : std::nullopt;
}

std::vector<Slot> Ghosts::ghosts_from(const Peer& peer) const {
  std::vector<Slot> slots;
  for (const Slot slot : context_.world.entities.all()) {
    if (context_.custody(slot).source == peer.id) slots.push_back(slot);
  }
  return slots;
}

void Ghosts::note_gap(Slot slot) {
  context_.world.entities.note(slot, world::News::gap | world::News::restructured);
  ++gaps_;
}

void Ghosts::copy_components(Slot slot, const schema::Components& components) {
  world::WorldParts& world = context_.world;
  const bool is_doubtful = std::exchange(context_.custody(slot).is_doubtful, false);
  for (const auto& [id, data] : components) {
    // A writer's own view may hold quiet updates that never arrived.
    const bool must_echo =
        is_doubtful && world.roster.local_at(world.authorities.holder(slot, id)) != nullptr;
    if (must_echo || !world.entities.has(slot, id) || world.entities.data(slot, id) != data)
      std::ignore = world.scribe.put_component(slot, id, data, limits::value_bytes);
  }
  std::vector<ComponentId> gone;
  for (const world::Record::Stored& stored : world.entities[slot].components) {
    if (!components.contains(stored.component)) gone.push_back(stored.component);
  }
  for (const ComponentId id : gone) std::ignore = world.scribe.remove_component(slot, id);
  if (is_doubtful) note_gap(slot);
}

Slot Ghosts::conform(world::Scribe::Checked checked, std::span<const Writership> writers) {
  world::WorldParts& world = context_.world;
  orphans_.erase(checked.entity.id);
  const std::optional<Slot> known = world.entities.find(checked.entity.id);
  if (known) copy_components(*known, checked.entity.components);
  const Slot slot = known ? *known : world.scribe.add(std::move(checked));

  std::vector<world::Ruling> rulings;
  for (const Writership& writer : writers) {
    if (const world::Worker* worker = world.roster.find_by_entity(writer.worker))
      rulings.push_back({writer.component, worker->seat, writer.is_warned});
  }
  world.authorities.follow(slot, rulings);
  return slot;
}

bool Ghosts::take(const Peer& peer, letter::Whole whole) {
  const std::optional<Slot> known = context_.world.entities.find(whole.entity.id);
  if (known && (!context_.is_ghost(*known) || whole.term < context_.custody(*known).term)) return false;
  Result<world::Scribe::Checked> checked = world::Scribe::accept(std::move(whole.entity));
  if (!checked) return false;
  const Slot slot = conform(std::move(*checked), whole.writers);
  if (whole.has_gap) note_gap(slot);
  Custody& custody = context_.custody(slot);
  if (custody.source != peer.id && custody.source != 0) custody.former = custody.source;
  custody.term = whole.term;
  custody.source = peer.id;
  return true;
}

void Ghosts::take(const Peer& peer, const letter::Moved& moved) {
  const std::optional<Slot> slot = ghost_from(peer, moved.entity);
  if (slot && is_in_range(moved.to)) context_.world.entities.move(*slot, moved.to, moved.is_quiet);
}

void Ghosts::take(const Peer& peer, const letter::Updated& updated) {
  const std::optional<Slot> slot = context_.world.entities.find(updated.entity);
  if (!slot || updated.component == component::position ||
      !context_.world.entities.has(*slot, updated.component))
    return;
  if (context_.custody(*slot).source == peer.id)
    return context_.world.scribe.repeat(*slot, updated.component, updated.update, updated.is_quiet);
  if (!updated.update.events.empty()) note_gap(*slot);  // Its next holder was heard first.
}

void Ghosts::take(const Peer& peer, const letter::Hidden& hidden) {
  if (const std::optional<Slot> slot = ghost_from(peer, hidden.entity)) context_.world.discard(*slot);
}

void Ghosts::take(const Peer& peer, const letter::Leaving& leaving, Time now) {
  const std::optional<Slot> slot = context_.world.entities.find(leaving.entity);
  if (!slot) return;
  Custody& custody = context_.custody(*slot);
  if (custody.former == peer.id) custody.former = 0;
  if (custody.source == peer.id) orphan(*slot, now);
}

void Ghosts::orphan(Slot slot, Time now) {
  context_.custody(slot).source = 0;
  orphans_[context_.world.entities.id(slot)] = now;
}

void Ghosts::give_up(Slot slot) {
  context_.custody(slot).is_doubtful = true;
  context_.world.authorities.follow(slot, {});
}

void Ghosts::note_loss(const Peer& peer) {
  const world::WorldParts& world = context_.world;
  const auto is_theirs = [&](const world::Grant& grant) {
    const world::Worker* writer = world.roster.at(grant.holder);
    return writer != nullptr && writer->node == peer.id;
  };
  for (const Slot slot : world.entities.all()) {
    Custody& custody = context_.custody(slot);
    if (is_orphan(world.entities.id(slot))) custody.is_doubtful = true;
    const auto& grants = world.authorities.grants(slot);
    const bool was_theirs = custody.former == peer.id;
    if (was_theirs) custody.former = 0;
    if (was_theirs || (context_.holds(slot) && std::any_of(grants.begin(), grants.end(), is_theirs)))
      note_gap(slot);
  }
}

void Ghosts::doubt(const Peer& peer) {
  for (const Slot slot : ghosts_from(peer)) context_.custody(slot).is_doubtful = true;
}

void Ghosts::give_up_on(const Peer& peer) {
  for (const Slot slot : ghosts_from(peer)) give_up(slot);
}

void Ghosts::prune(const Peer& peer) {
  for (const Slot slot : ghosts_from(peer)) {
    if (!context_.custody(slot).is_doubtful) continue;
    note_gap(slot);
    context_.world.discard(slot);
  }
}

void Ghosts::forget(const Peer& peer, Time now) {
  for (const Slot slot : ghosts_from(peer)) {
    give_up(slot);
    orphan(slot, now);
  }
}

void Ghosts::tick(Time now) {
  std::erase_if(orphans_, [&](const auto& orphan) {
    const Slot slot = context_.world.entities.find(orphan.first).value();
    if (now - orphan.second > Peer::longest_silence) give_up(slot);
    if (now - orphan.second < orphan_life || !context_.is_in_charge(now) || !context_.hears_all())
      return false;
    note_gap(slot);
    context_.world.discard(slot);
    return true;
  });
}

}  // namespace troupe::mesh
