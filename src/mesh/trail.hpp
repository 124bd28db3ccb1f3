#pragma once

#include <functional>
#include <unordered_map>

#include "mesh/letters.hpp"

namespace troupe::mesh {

/// A node for each of some entities, which is forgotten after a few seconds.
class Trail {
 public:
  void note(EntityId entity, NodeId node, Time now) { steps_[entity] = {node, now}; }
  void erase(EntityId entity) { steps_.erase(entity); }

  [[nodiscard]] std::optional<NodeId> find(EntityId entity) const {
    const auto step = steps_.find(entity);
    return step != steps_.end() ? std::optional(step->second.node) : std::nullopt;
  }

  /// Those for which `is_kept` is true stay longer.
  void tick(Time now, const std::function<bool(EntityId)>& is_kept = {}) {
    constexpr Time life = milliseconds(3000);
    if (now - swept_at_ < life / 3) return;
    swept_at_ = now;
    std::erase_if(steps_, [&](const auto& step) {
      return now - step.second.at > life && !(is_kept && is_kept(step.first));
    });
  }

 private:
  struct Step {
    NodeId node = 0;
    Time at;
  };

  std::unordered_map<EntityId, Step> steps_;
  Time swept_at_;
};

}  // namespace troupe::mesh
