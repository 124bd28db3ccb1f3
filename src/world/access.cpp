#include "world/access.hpp"

#include <algorithm>

namespace troupe::world {

void Access::admit_if_met(Rule& rule, const Member& member) {
  const auto has = [&](const std::string& attribute) {
    return std::binary_search(member.attributes.begin(), member.attributes.end(), attribute);
  };
  const auto has_all = [&](const auto& set) { return std::all_of(set.begin(), set.end(), has); };
  const Requirement& requirement = rule.key_->first;
  if (std::none_of(requirement.begin(), requirement.end(), has_all)) return;
  if (member.seat >= rule.admitted_.size()) rule.admitted_.resize(member.seat + 1);
  rule.admitted_[member.seat] = true;
  rule.workers.push_back(member.seat);
}

RuleId Access::acquire(const Requirement& requirement) {
  const auto [entry, is_new] = ids_.try_emplace(requirement);
  if (is_new) {
    entry->second = numbers_.take();
    rules_.resize(numbers_.end());
    rules_[entry->second].key_ = entry;
    for (const Member& member : members_) admit_if_met(rules_[entry->second], member);
  }
  ++rules_[entry->second].uses_;
  return entry->second;
}

void Access::release(RuleId rule) {
  if (--rules_[rule].uses_ > 0) return;
  ids_.erase(rules_[rule].key_);
  rules_[rule] = {};
  numbers_.give_back(rule);
}

void Access::join(Seat seat, std::vector<std::string> attributes) {
  members_.push_back({seat, std::move(attributes)});
  for (const auto& entry : ids_) admit_if_met(rules_[entry.second], members_.back());
}

void Access::leave(Seat seat) {
  std::erase_if(members_, [&](const Member& member) { return member.seat == seat; });
  for (RuleId id = 0; id < rules_.size(); ++id) {
    if (!admits(id, seat)) continue;
    rules_[id].admitted_[seat] = false;
    std::erase(rules_[id].workers, seat);
  }
}

std::vector<Slot> Access::writable_by(Seat seat) const {
  std::vector<Slot> slots;
  for (RuleId id = 0; id < rules_.size(); ++id) {
    if (admits(id, seat)) slots.insert(slots.end(), rules_[id].written.begin(), rules_[id].written.end());
  }
  return slots;
}

}  // namespace troupe::world
