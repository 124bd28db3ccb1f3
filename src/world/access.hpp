#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "world/slots.hpp"
#include "world/standard.hpp"

namespace troupe::world {

using RuleId = std::uint32_t;

/// Who meets which requirement. Entities share a few requirements as a rule, so each is kept once, with the
/// workers that meet it, and a check is one bit.
class Access {
 public:
  struct Rule {
    std::vector<Seat> workers;         ///< In the order in which they joined.
    std::unordered_set<Slot> written;  ///< The entities that have it for a component.

   private:
    friend class Access;
    std::map<Requirement, RuleId>::iterator key_;
    std::vector<bool> admitted_;  // By seat.
    std::size_t uses_ = 0;
  };

  /// Each must be matched by a `release`.
  RuleId acquire(const Requirement& requirement);
  void release(RuleId rule);

  /// `attributes` are sorted.
  void join(Seat seat, std::vector<std::string> attributes);
  void leave(Seat seat);

  [[nodiscard]] bool admits(RuleId rule, Seat seat) const {
    const std::vector<bool>& admitted = rules_[rule].admitted_;
    return seat < admitted.size() && admitted[seat];
  }

  Rule& operator[](RuleId rule) { return rules_[rule]; }

  /// The entities on which a worker meets the requirement for some component. One may come more than once.
  [[nodiscard]] std::vector<Slot> writable_by(Seat seat) const;

 private:
  struct Member {
    Seat seat = nobody;
    std::vector<std::string> attributes;
  };

  static void admit_if_met(Rule& rule, const Member& member);

  std::map<Requirement, RuleId> ids_;
  std::vector<Rule> rules_;
  Numbers numbers_;
  std::vector<Member> members_;
};

}  // namespace troupe::world
