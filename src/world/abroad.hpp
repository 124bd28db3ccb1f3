#pragma once

#include "world/roster.hpp"

namespace troupe::world {

/// The rest of a world that spans several nodes, as one node's part calls on it.
class Abroad {
 public:
  virtual ~Abroad() = default;

  /// For a worker of this node.
  virtual void announce(const Worker& worker) = 0;
  /// For any worker, just before it is gone.
  virtual void see_off(const Worker& worker) = 0;
  /// For a worker of another node.
  virtual void dismiss(const Worker& worker, const op::Disconnect& why) = 0;

  /// Takes a request that must not be carried out here and now, and says whether it did.
  virtual bool divert(Worker& worker, Request& request, Time now) = 0;
  /// Whether `divert` would leave a write to this entity alone.
  [[nodiscard]] virtual bool is_at_hand(Slot slot, Time now) const = 0;
  /// Whether this node may still decide anything.
  [[nodiscard]] virtual bool is_in_charge(Time now) const = 0;

  /// In a tick, once the views are up to date and while the entities still have their news.
  virtual void report(Time now) = 0;
  /// At the end of a tick.
  virtual void conclude(Time now) = 0;
};

}  // namespace troupe::world
