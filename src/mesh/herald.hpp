#pragma once

#include "mesh/wishes.hpp"

namespace troupe::mesh {

std::vector<Writership> writers_of(const world::WorldParts& world, Slot slot);

/// Tells other nodes of the entities that this one holds: those that they wish for, and those that their
/// workers write. It also tells them what this node wishes for.
class Herald {
 public:
  explicit Herald(Context& context) : context_(context), demand_(context.world) {}

  void start_round(Peer& peer);
  void forget(const Peer& peer);
  void take(const Peer& peer, const letter::Wishes& wishes);

  void tell_wishes();
  /// For an entity that this node has just taken up. `watchers` have ghosts of it from its last holder.
  void claim(Slot slot, PeerSet watchers);
  /// In a tick.
  void report();

 private:
  [[nodiscard]] letter::Whole whole_of(Slot slot) const;
  [[nodiscard]] PeerSet entitled_to(Slot slot) const;
  void tell_news(Slot slot, PeerSet watchers);
  /// Gives those of `peers` that can take no more in this tick.
  PeerSet introduce(Slot slot, PeerSet peers);
  void choose_watchers(Slot slot);

  Context& context_;
  Demand demand_;
  std::vector<Wish> wishes_;
  std::vector<EntityId> unchosen_;  // Their watchers are yet to be chosen, though they may have no news.
  PeerSet catching_up_ = 0;  // They have sent this round's wishes, and not yet had all that those match.
  PeerSet full_ = 0;         // In this tick.
};

}  // namespace troupe::mesh
