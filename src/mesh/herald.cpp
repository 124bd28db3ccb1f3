#include "mesh/herald.hpp"

#include <iterator>

namespace troupe::mesh {
namespace {

using world::News;

constexpr std::size_t entry_bytes_per_tick = 2 << 20;  // To one peer.

}  // namespace

std::vector<Writership> writers_of(const world::WorldParts& world, Slot slot) {
  std::vector<Writership> writers;
  for (const world::Grant& grant : world.authorities.grants(slot)) {
    if (const world::Worker* holder = world.roster.at(grant.holder))
      writers.push_back({grant.component, holder->entity, grant.handover_at.has_value()});
  }
  return writers;
}

void Herald::start_round(Peer& peer) {
  forget(peer);
  peer.post(letter::Wishes{.are_all = true, .added = wishes_});
}

void Herald::forget(const Peer& peer) {
  demand_.forget(peer.bit);
  catching_up_ &= ~peer.bit;
  for (Custody& custody : context_.custodies) custody.watchers &= ~peer.bit;
}

void Herald::take(const Peer& peer, const letter::Wishes& wishes) {
  demand_.take(peer.bit, wishes);
  if (!wishes.are_all) return;
  catching_up_ |= peer.bit;
  unchosen_.clear();
  for (const Slot slot : context_.world.entities.all()) unchosen_.push_back(context_.world.entities.id(slot));
}

void Herald::tell_wishes() {
  if (context_.peers.all() == 0) return;
  const std::vector<Wish> before = std::exchange(wishes_, wishes_of(context_.world));
  if (before == wishes_) return;
  letter::Wishes change;
  std::set_difference(wishes_.begin(), wishes_.end(), before.begin(), before.end(),
                      std::back_inserter(change.added));
  std::set_difference(before.begin(), before.end(), wishes_.begin(), wishes_.end(),
                      std::back_inserter(change.dropped));
  context_.peers.post(context_.peers.all(), std::move(change));
}

letter::Whole Herald::whole_of(Slot slot) const {
  const world::Entities& entities = context_.world.entities;
  // One that was made here has no term of its own, and any that it gets will be later than the node's epoch.
  letter::Whole whole{std::max(context_.custody(slot).term, context_.id),
                      {entities.id(slot)},
                      writers_of(context_.world, slot),
                      (entities.news(slot).what & News::gap) != 0};
  for (const world::Record::Stored& stored : entities[slot].components)
    whole.entity.components.emplace(stored.component, entities.data(slot, stored.component));
  return whole;
}

void Herald::claim(Slot slot, PeerSet watchers) {
  context_.custody(slot).watchers = watchers;
  if (watchers != 0) context_.peers.post(watchers, whole_of(slot));
  unchosen_.push_back(context_.world.entities.id(slot));
}

PeerSet Herald::entitled_to(Slot slot) const {
  if (!context_.holds(slot)) return 0;
  PeerSet peers = demand_.wishing_for(slot);
  for (const world::Grant& grant : context_.world.authorities.grants(slot)) {
    const world::Worker* holder = context_.world.roster.at(grant.holder);
    if (holder == nullptr || holder->node == world::this_node) continue;
    if (const Peer* peer = context_.peers.find(holder->node)) peers |= peer->bit;
  }
  return peers;
}

void Herald::tell_news(Slot slot, PeerSet watchers) {
  const world::Entities& entities = context_.world.entities;
  const News& news = entities.news(slot);
  const EntityId id = entities.id(slot);
  if (const world::Coordinates* at = entities.position(slot); at != nullptr && (news.what & News::moved) != 0)
    context_.peers.post(watchers, letter::Moved{id, *at, !news.is_loud});
  if (news.what == News::moved) return;

  // A ghost must have a component before its events, and have its events before it loses it.
  const auto tell_changes = [&](bool of_new_components) {
    for (const world::Change& change : entities[slot].changes) {
      if ((change.is_new && entities.has(slot, change.component)) != of_new_components) continue;
      letter::Updated updated{id, change.component, change.update, change.is_quiet};
      updated.update.events.erase(0, change.foreign_event_bytes);
      context_.peers.post(watchers, std::move(updated));
    }
  };
  tell_changes(false);
  if ((news.what & News::restructured) != 0 && !entities[slot].is_deleted)
    context_.peers.post(watchers, whole_of(slot));
  tell_changes(true);
}

PeerSet Herald::introduce(Slot slot, PeerSet peers) {
  for (const Peer& peer : context_.peers) {
    if ((peers & peer.bit) != 0 && peer.unsent_bytes() > entry_bytes_per_tick) full_ |= peer.bit;
  }
  if ((peers & ~full_) != 0) context_.peers.post(peers & ~full_, whole_of(slot));
  if ((peers & full_) != 0) unchosen_.push_back(context_.world.entities.id(slot));
  return peers & full_;
}

void Herald::choose_watchers(Slot slot) {
  PeerSet next = entitled_to(slot);
  Custody& custody = context_.custody(slot);
  if (context_.holds(slot)) custody.cell = demand_.cell_of(*context_.world.entities.position(slot));
  if ((custody.watchers & ~next) != 0)
    context_.peers.post(custody.watchers & ~next, letter::Hidden{context_.world.entities.id(slot)});
  if ((next & ~custody.watchers) != 0) next &= ~introduce(slot, next & ~custody.watchers);
  custody.watchers = next;
}

void Herald::report() {
  const world::Entities& entities = context_.world.entities;
  std::vector<Slot> affected = demand_.take_affected();
  for (const EntityId id : std::exchange(unchosen_, {})) {
    if (const std::optional<Slot> slot = entities.find(id)) affected.push_back(*slot);
  }
  if (context_.peers.all() == 0) return;

  full_ = 0;
  for (const Slot slot : entities.changed()) {
    if (context_.is_ghost(slot)) continue;
    const Custody& custody = context_.custody(slot);
    if (custody.watchers != 0) tell_news(slot, custody.watchers);
    if (entities.news(slot).what != News::moved || demand_.cell_of(*entities.position(slot)) != custody.cell)
      affected.push_back(slot);
  }
  std::sort(affected.begin(), affected.end());
  affected.erase(std::unique(affected.begin(), affected.end()), affected.end());
  for (const Slot slot : affected) choose_watchers(slot);

  context_.peers.post(catching_up_ & ~full_, letter::CaughtUp{});
  catching_up_ &= full_;
}

}  // namespace troupe::mesh
