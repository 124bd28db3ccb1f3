#pragma once

#include <optional>

#include "troupe/base/random.hpp"
#include "troupe/robot/repertoire.hpp"

namespace troupe::robot {

/// Anki's names: "Default" (for `any`), "LowStim", "MedStim", "HighStim" and "Frustrated", in any letter
/// case.
std::optional<Mood> mood_named(std::string_view name);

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
