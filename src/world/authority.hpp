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
  bool is_cooling = false;  ///< Its last holder is on another node, and has yet to hear of its loss.

  [[nodiscard]] Authority authority_of(Seat seat) const {
    if (seat != holder) return Authority::none;
    return handover_at ? Authority::loss_imminent : Authority::authoritative;
  }
};

/// A grant as the node that holds a foreign entity has decided it.
struct Ruling {
  ComponentId component = 0;
  Seat holder = nobody;
  bool is_warned = false;
};

/// Applies the ACLs: who may read each entity, and which one worker writes each component. Authority is taken
/// away at once, and given only by `settle`.
class Authorities {
 public:
  Authorities(Entities& entities, const Settings& settings) : entities_(entities), settings_(settings) {}

  /// `attributes` are sorted.
  void join(Seat seat, std::string_view type, std::vector<std::string> attributes, bool is_remote);
  void leave(Seat seat);

  /// Posts count from 1, and 0 is none. A worker of another node has the one that its node says.
  [[nodiscard]] std::size_t post(Seat seat) const;
  [[nodiscard]] std::size_t free_post(Seat seat) const;
  void set_post(Seat seat, std::size_t post);

  void set_acl(Slot slot, const Acl& acl);
  /// For an entity that is being deleted. It can still be read, until `forget`.
  void revoke_all(Slot slot);
  void forget(Slot slot);
  /// Ends the worker's warning, if it has one.
  void release(Slot slot, ComponentId component, Seat seat);
  /// Makes the entity's writers look at its Interest again.
  void alert_writers(Slot slot);

  /// Makes the entity foreign: another node chooses its writers.
  void hand_over(Slot slot) { set_foreign(slot, true); }
  /// The same, and they are these until the next ruling. `rulings` are sorted.
  void follow(Slot slot, std::span<const Ruling> rulings);
  /// Chooses for a foreign entity again. Its writers stay, unless others are nearer.
  void take_over(Slot slot);

  /// Chooses writers where anything has changed, and carries handovers on.
  void settle(Time now);

  [[nodiscard]] bool may_read(Slot slot, Seat seat) const { return access_.admits(rights_[slot].read, seat); }
  [[nodiscard]] std::span<const Grant> grants(Slot slot) const { return rights_[slot].grants; }
  [[nodiscard]] Seat holder(Slot slot, ComponentId component) const;
  /// The holder for Position.
  [[nodiscard]] Seat mover(Slot slot) const { return motions_[slot].mover; }
  [[nodiscard]] bool is_foreign(Slot slot) const { return motions_[slot].is_foreign; }
  [[nodiscard]] std::size_t foreign_count() const { return foreign_count_; }
  /// No grant is about to change hands.
  [[nodiscard]] bool is_settled(Slot slot) const;
  [[nodiscard]] std::size_t grant_count(Seat seat) const {
    return load(seat) + candidates_[seat].foreign_load;
  }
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
    bool is_foreign = false;
  };

  struct Candidate {
    const Layer* layer = nullptr;
    const GroundPoint* post = nullptr;
    std::size_t load = 0;  // The grants for which it is chosen, on entities that are not foreign.
    std::size_t foreign_load = 0;
    bool is_remote = false;
    std::vector<Slot> alerts;
  };

  [[nodiscard]] std::size_t load(Seat seat) const { return candidates_[seat].load; }
  [[nodiscard]] bool is_eligible(Slot slot, RuleId rule, Seat seat) const;
  [[nodiscard]] Seat nearest(Slot slot, RuleId rule, Seat current);
  [[nodiscard]] Seat least_loaded(Slot slot, RuleId rule, Seat current, std::size_t weight);
  void choose_writers(Slot slot, bool evens_loads);
  void advance(Slot slot, Grant& grant, Time now);
  void set_chosen(Slot slot, Grant& grant, Seat seat);
  void set_foreign(Slot slot, bool is_foreign);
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
  std::size_t foreign_count_ = 0;
};

}  // namespace troupe::world
