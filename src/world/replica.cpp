#include "world/replica.hpp"

#include <fmt/core.h>

#include <utility>

#include "schema/changes.hpp"
#include "world/standard.hpp"

namespace troupe::world {
namespace {

tl::unexpected<Diagnostic> misfit(EntityId entity) {
  return failure(fmt::format("entity {}", entity), "the world sent a change that does not fit the view");
}

/// These say whether the op fitted.
bool change(Replica::Seen& seen, const op::AddComponent& op) {
  return seen.components.emplace(op.component, op.data).second;
}

bool change(Replica::Seen& seen, const op::RemoveComponent& op) {
  return seen.components.erase(op.component) > 0;
}

bool change(Replica::Seen& seen, const op::AuthorityChange& op) {
  if (op.authority == Authority::none) return seen.authority.erase(op.component) > 0;
  return std::exchange(seen.authority[op.component], op.authority) != op.authority;
}

bool change(Replica::Seen& seen, const op::ComponentUpdate& op) {
  const auto component = seen.components.find(op.component);
  if (component == seen.components.end()) return false;
  schema::apply(op.update, component->second);
  return true;
}

}  // namespace

Result<void> Replica::apply(ServerMessage message, std::vector<Op>& ops) {
  if (Op* op = std::get_if<Op>(&message)) return take(*op).map([&] { ops.push_back(std::move(*op)); });
  if (const Place* whole = std::get_if<Place>(&message)) return place(*whole, false, ops);
  if (const Moves* moves = std::get_if<Moves>(&message)) {
    for (const Place& step : moves->steps) {
      if (Result<void> placed = place(step, true, ops); !placed) return placed;
    }
  }
  return {};
}

Result<void> Replica::take(const Op& op) {
  return std::visit(
      [&]<class Kind>(const Kind& each) -> Result<void> {
        if constexpr (std::is_same_v<Kind, op::Welcome>) {
          precision_m_ = each.precision_m;
        } else if constexpr (std::is_same_v<Kind, op::AddEntity>) {
          if (!entities_.try_emplace(each.entity).second) return misfit(each.entity);
        } else if constexpr (std::is_same_v<Kind, op::RemoveEntity>) {
          if (entities_.erase(each.entity) == 0) return misfit(each.entity);
        } else if constexpr (requires(Seen & seen) { change(seen, each); }) {
          const auto seen = entities_.find(each.entity);
          if (seen == entities_.end() || !change(seen->second, each)) return misfit(each.entity);
        }
        return {};
      },
      op);
}

Result<void> Replica::place(const Place& place, bool is_step, std::vector<Op>& ops) {
  const auto seen = entities_.find(place.entity);
  if (seen == entities_.end() || !(precision_m_ >= finest_precision_m)) return misfit(place.entity);
  const auto position = seen->second.components.find(component::position);
  if (position == seen->second.components.end()) return misfit(place.entity);

  Quanta quanta{place.x, place.y, place.z};
  if (is_step) {
    const Coordinates at = read_position(position->second);
    const Quanta from = is_in_range(at) ? quantise(at, precision_m_) : Quanta{};
    for (std::size_t axis = 0; axis < quanta.size(); ++axis) {
      if (__builtin_add_overflow(from[axis], quanta[axis], &quanta[axis])) return misfit(place.entity);
    }
  }
  position->second = position_data(restore(quanta, precision_m_));
  ops.emplace_back(op::ComponentUpdate{place.entity, component::position, {.fields = position->second}});
  return {};
}

void Replica::apply_own(const request::Update& update) {
  const auto seen = entities_.find(update.entity);
  if (seen != entities_.end() && seen->second.authority.contains(update.component))
    change(seen->second, op::ComponentUpdate{update.entity, update.component, update.update});
}

void Replica::clear(std::vector<Op>& ops) {
  if (entities_.empty()) return;
  ops.emplace_back(op::CriticalSection{true});
  for (const auto& [id, seen] : entities_) {
    for (const auto& held : seen.authority)
      ops.emplace_back(op::AuthorityChange{id, held.first, Authority::none});
    for (const auto& component : seen.components) ops.emplace_back(op::RemoveComponent{id, component.first});
    ops.emplace_back(op::RemoveEntity{id});
  }
  ops.emplace_back(op::CriticalSection{false});
  entities_.clear();
}

}  // namespace troupe::world
