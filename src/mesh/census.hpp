#pragma once

#include <map>
#include <set>

#include "mesh/context.hpp"

namespace troupe::mesh {

/// Keeps every node's workers in this node's roster, so that ACLs and authority treat them all alike.
class Census {
 public:
  explicit Census(Context& context) : context_(context) {}

  void announce(const world::Worker& worker);
  void see_off(const world::Worker& worker);
  /// For a worker of another node.
  void dismiss(const world::Worker& worker, const world::op::Disconnect& why);

  void start_round(Peer& peer);
  /// Removes those of its workers that it has not named in this round.
  void prune(const Peer& peer);
  void forget(const Peer& peer);

  void take(const Peer& peer, letter::Joined joined);
  void take(const letter::Left& left);
  void take(Peer& peer, const letter::Dismissal& dismissal);

  void tick(Time now);

 private:
  [[nodiscard]] letter::Joined letter_of(const world::Worker& worker) const;
  [[nodiscard]] std::set<EntityId> workers_on(NodeId node) const;
  void remove_all(const std::set<EntityId>& workers);
  void settle_posts();
  void sweep_tethers();

  Context& context_;
  std::map<NodeId, std::set<EntityId>> unnamed_;
  std::map<NodeId, std::map<EntityId, world::op::Disconnect>> dismissed_;  // Until they have left.
  std::map<EntityId, std::size_t> posts_;  // Of every worker that has a layer, as the other nodes know them.
  bool are_posts_unsettled_ = false;
  std::set<EntityId> missing_;  // Workers to which something is tethered.
  Time swept_at_;
};

}  // namespace troupe::mesh
