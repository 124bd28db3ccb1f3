#pragma once

#include <algorithm>

#include "mesh/peers.hpp"
#include "world/parts.hpp"

namespace troupe::mesh {

using world::Slot;

/// Whose an entity is, and who else has a copy. Such a copy is a ghost.
struct Custody {
  Term term = 0;
  NodeId source = 0;         ///< Of a ghost. 0 while nobody is known to hold it.
  NodeId former = 0;         ///< An earlier source, whose last news of it has yet to come.
  PeerSet watchers = 0;      ///< Of one that this node holds.
  std::uint64_t cell = 0;    ///< Where it was when `watchers` was worked out.
  bool is_doubtful = false;  ///< A ghost that may have missed news.
};

/// What the parts of a `Mesh` share.
struct Context {
  world::WorldParts& world;
  NodeId id = 0;
  Peers peers;
  Time lease_end;
  bool is_recovering = false;      ///< Some entities of a lost node have no holder yet.
  std::vector<Custody> custodies;  ///< By slot.

  Custody& custody(Slot slot) {
    if (slot >= custodies.size()) custodies.resize(slot + 1);
    return custodies[slot];
  }

  [[nodiscard]] bool is_ghost(Slot slot) const { return world.authorities.is_foreign(slot); }
  /// Every node has its own copy of each worker's entity, and none holds that.
  [[nodiscard]] bool holds(Slot slot) const {
    return !is_ghost(slot) && world.entities.position(slot) != nullptr;
  }
  [[nodiscard]] bool is_in_charge(Time now) const { return now < lease_end; }

  /// Whether an entity that no node reports does not exist.
  [[nodiscard]] bool hears_all() const {
    return !is_recovering &&
           std::none_of(peers.begin(), peers.end(), [](const Peer& peer) { return peer.is_silent(); });
  }
};

inline tl::unexpected<world::Refusal> out_of_reach() {
  return world::refuse(world::Status::internal_error,
                       "a part of the world cannot be reached just now; try again");
}

inline tl::unexpected<world::Refusal> lapse() {
  return world::refuse(
      world::Status::internal_error,
      "it was not carried out: the node cannot reach its database, and so has no lease on the world");
}

}  // namespace troupe::mesh
