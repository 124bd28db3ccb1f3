#pragma once

#include <set>

#include "mesh/consignment.hpp"
#include "mesh/ghosts.hpp"
#include "mesh/herald.hpp"
#include "mesh/trail.hpp"

namespace troupe::mesh {

/// Puts down the entities that have strayed into other nodes' shards, and takes up those that come. An entity
/// changes nodes only through storage, so it never has two holders.
class Customs {
 public:
  Customs(Context& context, Ghosts& ghosts, Herald& herald, double shard_m)
      : context_(context), ghosts_(ghosts), herald_(herald), shard_m_(shard_m) {}

  void set_holders(const Holders& holders);
  /// In a tick.
  void note_moves();
  /// At the end of one.
  void put_down_strays(Time now);
  void put_down_all(Time now);
  std::optional<Consignment> take_consignment(bool all);
  [[nodiscard]] Result<void> take_up(Arrival arrival);
  /// For a `Whole` that has come.
  void note_holder(EntityId entity, NodeId node, Time now);
  void tick(Time now);

  /// Of this node's entities, since the last call.
  Loads take_loads();
  /// Those who took up what this node put down, or 0 until that is known.
  [[nodiscard]] const Trail& successors() const { return successors_; }
  [[nodiscard]] std::uint64_t departures() const { return departures_; }
  [[nodiscard]] std::uint64_t arrivals() const { return arrivals_; }

 private:
  [[nodiscard]] Shard shard_of(Slot slot) const;
  [[nodiscard]] bool is_well_abroad(Slot slot) const;
  void put_down(Slot slot, Time now);

  Context& context_;
  Ghosts& ghosts_;
  Herald& herald_;
  double shard_m_;
  Holders holders_{};
  std::set<EntityId> strays_;
  std::vector<Row> put_down_;
  Trail successors_;
  Loads changes_{};
  std::int64_t ticks_ = 0;  // Over which those were counted.
  std::uint64_t departures_ = 0;
  std::uint64_t arrivals_ = 0;
};

}  // namespace troupe::mesh
