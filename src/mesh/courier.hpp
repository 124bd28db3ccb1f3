#pragma once

#include "mesh/tickets.hpp"
#include "mesh/trail.hpp"

namespace troupe::mesh {

/// Takes each request to the node that holds its entity, and the response back. One worker's requests for one
/// entity keep their order when that changes nodes.
class Courier {
 public:
  /// `successors` are those who took up what this node put down, or 0 until that is known.
  Courier(Context& context, const Trail& successors)
      : context_(context), successors_(successors), tickets_(context.world.roster) {}

  /// As in `world::Abroad`.
  bool divert(world::Worker& worker, world::Request& request, Time now);
  [[nodiscard]] bool is_at_hand(Slot slot) const;

  void take(letter::Errand errand, Time now);
  void take(const letter::Cleared& cleared, Time now);
  void take(letter::Reply reply);
  void take(Peer& peer, const letter::Seek& seek, Time now);
  void take(const Peer& peer, const letter::Found& found, Time now);
  /// For when it has become known who holds an entity.
  void resume(EntityId entity, Time now);

  /// In a tick, after the news, which responses and commands must not overtake.
  void report(Time now);
  [[nodiscard]] bool is_idle() const { return tickets_.empty() && halts_.empty(); }

 private:
  /// The errands for one entity that cannot go on yet.
  struct Halt {
    std::vector<letter::Errand> errands;
    Time since;
    bool is_clearing = false;  // This node's earlier errands are still on an old route.
    PeerSet unanswered = 0;    // Of a `Seek`.
  };

  /// Empty if it is unknown, and 0 while it is between nodes.
  [[nodiscard]] std::optional<NodeId> next_stop(const letter::Errand& errand, Time now) const;
  /// Any node can refuse such a write. Were it kept, it could undo another's when the authority came back.
  [[nodiscard]] bool lacks_authority(const letter::Errand& errand) const;
  void route(letter::Errand errand, Time now);
  /// False if there is no need to.
  bool clear_old_route(EntityId entity, NodeId next, Time now);
  void seek(letter::Errand errand, Time now);
  void wait(letter::Errand errand, Time now);
  void send(letter::Errand errand, NodeId to, Time now);
  void carry_out(letter::Errand errand, Time now);
  void refuse(const letter::Errand& errand, const world::Refusal& refusal);
  std::vector<letter::Errand> end_halt(EntityId entity);
  void give_up(EntityId entity, Time now);

  Context& context_;
  const Trail& successors_;
  Tickets tickets_;
  Trail routes_;  // Where this node's own errands last went.
  std::unordered_map<EntityId, Halt> halts_;
  std::size_t halted_ = 0;  // Errands.
};

}  // namespace troupe::mesh
