#include "world/grades.hpp"

#include <algorithm>

namespace troupe::world {

Grade Grades::number(const Terms& terms) {
  const auto [entry, is_new] = numbers_.try_emplace(terms, terms_.size());
  if (is_new) terms_.push_back(terms);
  return entry->second;
}

Grade Grades::of(const InterestQuery& query) {
  Terms terms;
  for (const ComponentId component : query.components) {
    if (component != every_component) terms[component] = query.interval.us;
  }
  if (query.components.empty()) terms[every_component] = query.interval.us;
  return number(terms);
}

Grade Grades::join_others(Grade a, Grade b) {
  const auto [entry, is_new] = joins_.try_emplace({a, b});
  if (!is_new) return entry->second;
  Terms terms = terms_[a];
  for (const auto& [component, interval_us] : terms_[b]) {
    std::int64_t& least_us = terms.try_emplace(component, interval_us).first->second;
    least_us = std::min(least_us, interval_us);
  }
  return entry->second = number(terms);
}

std::optional<Time> Grades::interval(Grade grade, ComponentId component) const {
  std::optional<Time> least;
  for (const ComponentId key : {every_component, component}) {
    const auto term = terms_[grade].find(key);
    if (term != terms_[grade].end()) least = std::min(least.value_or(Time::endless()), Time{term->second});
  }
  return least;
}

}  // namespace troupe::world
