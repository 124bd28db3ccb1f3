#pragma once

#include <deque>

#include "model.hpp"

namespace troupe::world::test {

/// Holds one client to the model, tick by tick.
class Audit {
 public:
  Audit(const Client& client, double precision_m) : client_(client), precision_m_(precision_m) {}

  /// For each event that the world has accepted. `is_new` if its component was added since the last tick.
  void expect_event(EntityId entity, ComponentId component, int number, bool is_new);

  /// After a tick. `departed` holds the entities that it deleted.
  void check(const ModelWorld& world, const ModelWorld& departed, Time now);

  bool is_congested = false;
  int events_heard = 0;
  int updates_held = 0;

 private:
  using Key = std::pair<EntityId, ComponentId>;

  void check_secrecy(const ModelWorld& world, const ModelWorld& departed);
  void check_order() const;
  void check_updates(const ModelView& view, Time now);
  void check_data(const ModelWorld& world, const ModelView& view, Time now);
  [[nodiscard]] bool is_current(const ModelEntity& entity, Key key) const;

  const Client& client_;
  double precision_m_;
  ModelView last_view_;
  std::map<Key, std::deque<int>> owed_events_;
  std::map<Key, std::deque<int>> events_of_new_;  // Owed only if the component comes into view.
  std::map<Key, Time> heard_at_;
};

}  // namespace troupe::world::test
