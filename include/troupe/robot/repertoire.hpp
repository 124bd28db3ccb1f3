#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/time.hpp"

namespace troupe::robot {

enum class Mood { any, low_stimulation, medium_stimulation, high_stimulation, frustrated };

struct GroupEntry {
  std::string clip;
  double weight = 1;
  Mood mood = Mood::any;
  Time cooldown;
  double head_min_deg = -360;  ///< The entry fits only while the head is in this range, ends included.
  double head_max_deg = 360;
};

/// Clips that can stand in for each other.
using Group = std::vector<GroupEntry>;

/// A trigger names a group, and a group lists clips.
struct Repertoire {
  std::map<std::string, Group, std::less<>> groups;
  std::map<std::string, std::string, std::less<>> triggers;

  /// The group of this trigger, or else the group of this name, or else null.
  [[nodiscard]] const Group* find(std::string_view trigger_or_group) const;
};

}  // namespace troupe::robot
