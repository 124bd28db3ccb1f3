#include "audit.hpp"

#include <fmt/format.h>

namespace troupe::world::test {
namespace {

bool holds(const ModelView& view, std::pair<EntityId, ComponentId> key) {
  return view.contains(key.first) && view.at(key.first).contains(key.second);
}

}  // namespace

void Audit::expect_event(EntityId entity, ComponentId component, int number, bool is_new) {
  if (holds(last_view_, {entity, component})) {
    owed_events_[{entity, component}].push_back(number);
  } else if (is_new && last_view_.contains(entity)) {
    events_of_new_[{entity, component}].push_back(number);
  }
}

void Audit::check(const ModelWorld& world, const ModelWorld& departed, Time now) {
  SCOPED_TRACE(client_.login.id + " heard " + client_.story());
  const ModelView view = view_of(world, client_.login);
  for (const auto& [key, events] : std::exchange(events_of_new_, {})) {
    if (holds(view, key)) owed_events_[key] = events;
  }
  check_secrecy(world, departed);
  check_order();
  check_updates(view, now);
  check_data(world, view, now);
  last_view_ = view;
}

void Audit::check_secrecy(const ModelWorld& world, const ModelWorld& departed) {
  std::set<EntityId> told;
  for (const auto& op : client_.heard<op::AddEntity>()) told.insert(op.entity);
  for (const auto& op : client_.heard<op::AddComponent>()) told.insert(op.entity);
  for (const auto& op : client_.heard<op::ComponentUpdate>()) told.insert(op.entity);
  for (const ModelWorld* each : {&world, &departed}) {
    for (const auto& [id, entity] : *each) {
      if (meets(client_.login, entity.acl.read)) continue;
      EXPECT_FALSE(told.contains(id)) << "it may not read entity " << id;
      for (const std::string& frame : client_.frames) EXPECT_EQ(frame.find(secret_of(id)), std::string::npos);
      for (const ComponentId component : {alpha, beta}) owed_events_.erase({id, component});
    }
  }
}

/// The replica has already refused any op that does not fit the view.
void Audit::check_order() const {
  bool is_open = false;
  for (const Op& op : client_.ops) {
    if (const auto* section = std::get_if<op::CriticalSection>(&op)) {
      EXPECT_NE(std::exchange(is_open, section->is_open), section->is_open);
    }
    const bool is_structural = std::holds_alternative<op::AddEntity>(op) ||
                               std::holds_alternative<op::RemoveEntity>(op) ||
                               std::holds_alternative<op::AuthorityChange>(op);
    EXPECT_TRUE(is_open || !is_structural);
  }
  EXPECT_FALSE(is_open);
}

void Audit::check_updates(const ModelView& view, Time now) {
  std::set<Key> exempt;  // From the limit on frequency.
  for (const auto& op : client_.heard<op::AuthorityChange>()) exempt.emplace(op.entity, op.component);
  for (const auto& op : client_.heard<op::AddComponent>()) {
    exempt.emplace(op.entity, op.component);
    heard_at_[{op.entity, op.component}] = now;
  }
  for (const op::ComponentUpdate& op : client_.heard<op::ComponentUpdate>()) {
    const Key key{op.entity, op.component};
    if (holds(view, key) && !exempt.contains(key)) {
      EXPECT_FALSE(is_congested);
      EXPECT_GE(now - heard_at_[key], view.at(op.entity).at(op.component))
          << op.entity << "." << op.component;
    }
    heard_at_[key] = now;
    for (const std::string_view event : wire::all_bytes_of(op.update.events, 1)) {
      std::deque<int>& owed = owed_events_[key];
      ASSERT_FALSE(owed.empty()) << "an event came twice, or unasked";
      EXPECT_EQ(wire::number_of(event, 1), owed.front());
      owed.pop_front();
      ++events_heard;
    }
  }
  for (const auto& [key, owed] : owed_events_) {
    EXPECT_TRUE(owed.empty() || holds(view, key)) << "entity " << key.first << " left with events untold";
  }
}

bool Audit::is_current(const ModelEntity& entity, Key key) const {
  if (owed_events_.contains(key) && !owed_events_.at(key).empty()) return false;
  return has_current(client_, entity, key.first, key.second, precision_m_);
}

void Audit::check_data(const ModelWorld& world, const ModelView& view, Time now) {
  std::set<Key> expected;
  std::set<Key> seen;
  for (const auto& [id, components] : view) {
    expected.emplace(id, 0);
    for (const auto& component : components) expected.emplace(id, component.first);
  }
  for (const auto& [id, entity] : client_.replica.entities()) {
    seen.emplace(id, 0);
    for (const auto& component : entity.components) seen.emplace(id, component.first);
  }
  ASSERT_EQ(seen, expected);

  for (const auto& [id, components] : view) {
    for (const auto& [component, interval] : components) {
      if (is_current(world.at(id), {id, component})) continue;
      const Time waited = now - heard_at_[{id, component}];
      EXPECT_TRUE(waited.us > 0 && (is_congested || waited < interval))
          << id << "." << component << " is stale";
      ++updates_held;
    }
  }
}

}  // namespace troupe::world::test
