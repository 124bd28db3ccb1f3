#pragma once

#include <memory>
#include <optional>

#include "mesh/consignment.hpp"
#include "mesh/peers.hpp"
#include "world/world.hpp"

namespace troupe::mesh {

/// The cluster as its storage last showed it.
struct Directory {
  std::vector<NodeId> nodes;
  NodeId newest = 0;  ///< Any up to this that is not in `nodes` has gone for good.
  Holders holders{};
  bool is_recovering = false;  ///< Some entities of a node that has gone have no holder yet.
};

struct Survey {
  struct Link {
    NodeId node = 0;
    bool is_silent = false;
    bool has_caught_up = false;
    Time lag;
  };

  std::vector<Link> links;
  // These only rise.
  std::uint64_t departures = 0;
  std::uint64_t arrivals = 0;
  std::uint64_t repairs = 0;  ///< Of links that lost a packet or fell silent.
  std::uint64_t gaps = 0;     ///< Entities whose viewers were told of that.
};

/// Makes one node's `World` a part of a larger one. Its host ticks the world as ever, and carries packets and
/// consignments. docs/cluster.md has the design.
class Mesh {
 public:
  /// `world` must be new, and both it and `post` must outlive this.
  Mesh(world::World& world, Post& post, NodeId id, double shard_m);
  ~Mesh();

  /// Until then, no other node can take this one's entities. After it, every change is refused.
  void set_lease_end(Time end);
  /// Ends the lease. If there are other nodes, it puts down all that it holds, for them to take up whole.
  void let_go(Time now);
  void follow(const Directory& directory, Time now);
  [[nodiscard]] bool has_gone(NodeId node) const;

  /// The ids that this node alone hands out, in place of what is left of the last.
  void supply_ids(EntityId first, EntityId end);
  [[nodiscard]] EntityId ids_left() const;

  void receive(NodeId from, std::string_view packet, Time now);
  /// Sends what should not wait for the next tick.
  void flush(Time now);
  /// Half-way between ticks, which all nodes must begin together: asks for what the next will need.
  void look_ahead(Time now);

  /// It knows the workers of every node that it hears, and so may take entities up.
  [[nodiscard]] bool is_ready() const;
  /// None of its workers' requests is under way elsewhere.
  [[nodiscard]] bool is_idle() const;

  /// As `World::take_changes`. The last must have been stored.
  std::optional<Consignment> take_consignment(bool all);
  void stored(std::uint64_t serial);
  /// Until `stored`, what waits for storage gets an internal error, and nothing is put down.
  void stalled(std::string reason);
  /// Gives the faults of those that do not fit the schema.
  Report take_up(std::vector<Arrival> arrivals, Time now);

  Loads take_loads();
  [[nodiscard]] Survey survey() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe::mesh
