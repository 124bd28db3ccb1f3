#pragma once

#include <map>

#include "mesh/context.hpp"

namespace troupe::mesh {

/// Keeps this node's copies of other nodes' entities. One whose holder is unknown is an orphan: it stays in
/// view for a while, so that nothing flickers when another node takes it up.
class Ghosts {
 public:
  explicit Ghosts(Context& context) : context_(context) {}

  /// False if it is out of date.
  bool take(const Peer& peer, letter::Whole whole);
  void take(const Peer& peer, const letter::Moved& moved);
  void take(const Peer& peer, const letter::Updated& updated);
  void take(const Peer& peer, const letter::Hidden& hidden);
  void take(const Peer& peer, const letter::Leaving& leaving, Time now);

  /// For what else a lost packet may have held: its workers' events, and news of entities that changed nodes.
  void note_loss(const Peer& peer);
  /// Its ghosts may have missed news.
  void doubt(const Peer& peer);
  /// Nor can their writers write.
  void give_up_on(const Peer& peer);
  /// Removes those that it has not sent again.
  void prune(const Peer& peer);
  void forget(const Peer& peer, Time now);

  /// Makes a ghost just like this, which may be a new one.
  Slot conform(world::Scribe::Checked checked, std::span<const Writership> writers);
  void orphan(Slot slot, Time now);
  [[nodiscard]] bool is_orphan(EntityId entity) const { return orphans_.contains(entity); }
  void tick(Time now);

  [[nodiscard]] std::uint64_t gaps() const { return gaps_; }

 private:
  [[nodiscard]] std::optional<Slot> ghost_from(const Peer& peer, EntityId entity) const;
  [[nodiscard]] std::vector<Slot> ghosts_from(const Peer& peer) const;
  void copy_components(Slot slot, const schema::Components& components);
  void note_gap(Slot slot);
  void give_up(Slot slot);

  Context& context_;
  std::map<EntityId, Time> orphans_;  // Since when.
  std::uint64_t gaps_ = 0;
};

}  // namespace troupe::mesh
