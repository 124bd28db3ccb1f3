#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "world/access.hpp"
#include "world/entities.hpp"
#include "world/settings.hpp"

namespace troupe::world {

/// The right to write one component of one entity. Having one holder is what rules out two writers.
struct Grant {
  ComponentId component = 0;
  RuleId rule = 0;
  Seat holder = nobody;
  Seat chosen = nobody;  ///< Another than the holder while it is being handed over.
  std::optional<Time> handover_at;

  [[nodiscard]] Authority authority_of(Seat seat) const {
    if (seat != holder) return Authority::none;
    return handover_at ? Authority::loss_imminent : Authority::authoritative;
  }
};

/// Applies the ACLs: who may read each entity, and which one worker writes each component. Authority is taken
/// away at once, and given only by `settle`.
class Authorities {
 public:
  Authorities(Entities& entities, const Settings& settings) : entities_(entities), settings_(settings) {}

  /// `attributes` are sorted.
  void join(Seat seat, std::string_view type, std::vector<std::string> attributes);
  void leave(Seat seat);

  void set_acl(Slot slot, const Acl& acl);
  /// For an entity that is being deleted. It can still be read, until `forget`.
  void revoke_all(Slot slot);
  void forget(Slot slot);
  /// Ends the worker's warning, if it has one.
  void release(Slot slot, ComponentId component, Seat seat);
  /// Makes the entity's writers look at its Interest again.
  void alert_writers(Slot slot);

  /// Chooses writers where anything has changed, and carries handovers on.
  void settle(Time now);

  [[nodiscard]] bool may_read(Slot slot, Seat seat) const { return access_.admits(rights_[slot].read, seat); }
  [[nodiscard]] std::span<const Grant> grants(Slot slot) const { return rights_[slot].grants; }
  [[nodiscard]] Seat holder(Slot slot, ComponentId component) const;
  /// The holder for Position.
  [[nodiscard]] Seat mover(Slot slot) const { return motions_[slot].mover; }
  [[nodiscard]] std::size_t load(Seat seat) const { return candidates_[seat].load; }
  [[nodiscard]] std::uint64_t handovers() const { return handovers_; }

  /// The entities on which a worker's authority or queries have changed since the last call.
  std::vector<Slot> take_alerts(Seat seat) { return std::exchange(candidates_[seat].alerts, {}); }

 private:
  struct Rights {
    RuleId read = 0;
    bool is_set = false;
    std::vector<Grant> grants;  // Sorted.
  };

  /// What a move needs, apart from the rest so that it stays in the cache.
  struct Motion {
    Seat mover = nobody;
    bool changes_writers = false;
  };

  struct Candidate {
    const Layer* layer = nullptr;
    const GroundPoint* post = nullptr;
    std::size_t load = 0;  // The grants for which it is chosen.
    std::vector<Slot> alerts;
  };

  [[nodiscard]] bool is_eligible(Slot slot, RuleId rule, Seat seat) const;
  [[nodiscard]] Seat nearest(Slot slot, RuleId rule, Seat current);
  [[nodiscard]] Seat least_loaded(Slot slot, RuleId rule, Seat current, std::size_t weight);
  void choose_writers(Slot slot);
  void advance(Slot slot, Grant& grant, Time now);
  void set_chosen(Grant& grant, Seat seat);
  void set_holder(Slot slot, Grant& grant, Seat seat);
  void drop_ineligible(Slot slot, Grant& grant);
  void alert(Slot slot, Seat seat);
  void reconsider(const std::vector<Slot>& slots);

  Entities& entities_;
  const Settings& settings_;
  Access access_;
  std::vector<Rights> rights_;         // By slot.
  std::vector<Motion> motions_;        // By slot.
  std::vector<Candidate> candidates_;  // By seat.
  std::vector<Slot> unsettled_;
  std::uint64_t handovers_ = 0;
};

}  // namespace troupe::world
