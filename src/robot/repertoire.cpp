#include "troupe/robot/repertoire.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "robot/clip_chooser.hpp"

namespace troupe::robot {
namespace {

/// The value of this name, or else of one that differs only in letter case.
template <class Map>
const typename Map::mapped_type* look_up(const Map& map, std::string_view name) {
  auto found = map.find(name);
  if (found == map.end()) {
    found = std::find_if(map.begin(), map.end(),
                         [&](const auto& entry) { return equal_ignoring_case(entry.first, name); });
  }
  return found != map.end() ? &found->second : nullptr;
}

const GroupEntry* draw_by_weight(const std::vector<const GroupEntry*>& candidates, Random random) {
  double total = 0;
  for (const GroupEntry* entry : candidates) total += std::max(entry->weight, 0.0);
  double remaining = random.unit() * total;
  for (const GroupEntry* entry : candidates) {
    remaining -= std::max(entry->weight, 0.0);
    if (remaining < 0) return entry;
  }
  return candidates.back();
}

}  // namespace

std::optional<Mood> mood_named(std::string_view name) {
  constexpr std::array<std::string_view, 5> names = {"Default", "LowStim", "MedStim", "HighStim",
                                                     "Frustrated"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (equal_ignoring_case(name, names[i])) return static_cast<Mood>(i);
  }
  return std::nullopt;
}

const Group* Repertoire::find(std::string_view trigger_or_group) const {
  const std::string* group = look_up(triggers, trigger_or_group);
  return look_up(groups, group != nullptr ? *group : trigger_or_group);
}

const GroupEntry* ClipChooser::choose(const Group& group, const Situation& situation) {
  const auto cooldown_left = [&](const GroupEntry& entry) {
    const auto found = cool_at_.find(entry.clip);
    return found == cool_at_.end() ? Time{} : std::max(found->second - situation.now, Time{});
  };

  for (const Mood mood : {situation.mood, Mood::any}) {
    std::vector<const GroupEntry*> candidates;
    for (const GroupEntry& entry : group) {
      const bool fits = situation.head_deg >= entry.head_min_deg && situation.head_deg <= entry.head_max_deg;
      if (entry.mood == mood && fits && cooldown_left(entry) == Time{}) candidates.push_back(&entry);
    }
    if (candidates.empty()) continue;
    const GroupEntry* chosen = draw_by_weight(candidates, random_.at(choices_++));
    cool_at_[chosen->clip] = situation.now + chosen->cooldown;
    return chosen;
  }

  if (situation.strict_cooldown) return nullptr;
  const GroupEntry* coolest = nullptr;
  for (const GroupEntry& entry : group) {
    if (entry.mood != Mood::any) continue;
    if (coolest == nullptr || cooldown_left(entry) < cooldown_left(*coolest)) coolest = &entry;
  }
  return coolest;
}

}  // namespace troupe::robot
