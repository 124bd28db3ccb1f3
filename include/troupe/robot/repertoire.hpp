#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/random.hpp"
#include "troupe/base/time.hpp"

namespace troupe::robot {

enum class Mood { any, low_stimulation, medium_stimulation, high_stimulation, frustrated };

/// The robot's own rule. Stimulation is 0..1 and confidence is −1..1.
Mood mood_of(double stimulation, double confidence);

/// Anki's names: "Default" (for `any`), "LowStim", "MedStim", "HighStim" and "Frustrated", in any letter
/// case.
std::optional<Mood> mood_named(std::string_view name);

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

struct Situation {
  Time now;
  Mood mood = Mood::any;
  double head_deg = 0;
  bool strict_cooldown = false;  ///< Play nothing, rather than a clip that is still cooling down.
};

/// Picks clips from groups as the robot does. Cooldowns belong to a clip's name, across all groups.
class ClipChooser {
 public:
  explicit ClipChooser(std::uint64_t seed = 0) : random_(seed) {}

  /// An entry of `group`, or null if nothing may play.
  const GroupEntry* choose(const Group& group, const Situation& situation);

 private:
  Random random_;
  std::uint64_t choices_ = 0;
  std::map<std::string, Time, std::less<>> cool_at_;
};

}  // namespace troupe::robot
