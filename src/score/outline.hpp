#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "score/repeat_map.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// What follows from a score as a whole: what each name means, and how long everything plays. It refers to
/// the score, which must outlive it.
class Outline {
 public:
  /// Each rule that the score breaks is an error in `report`. The outline is usable only if there are none.
  Outline(const Score& score, Report& report);

  /// Fails with the first such error.
  [[nodiscard]] static Result<Outline> of(const Score& score);

  /// What a launch starts.
  struct Target {
    bool is_timeline = false;
    std::size_t index = 0;  ///< Among the score's timelines or effects.
  };
  [[nodiscard]] Target target_of(const Launch& launch) const { return targets_.at(launch.effect); }

  /// With the launch's override, if it has one. May be endless.
  [[nodiscard]] Time length_of(const Launch& launch) const;

  [[nodiscard]] Time length(std::size_t timeline) const { return timelines_[timeline].length; }
  [[nodiscard]] const RepeatMap& repeats(std::size_t timeline) const { return timelines_[timeline].repeats; }

 private:
  enum class Progress { unseen, open, measured };

  struct Entry {
    RepeatMap repeats;
    Time length;
    int height = 1;  // Levels of timelines, counting this one.
    Progress progress = Progress::unseen;
    bool sound = false;  // Its own times and repeats break no rule, so it is safe to add them up.
  };

  void add_name(std::string_view name, Target target, Report& report);
  void check_launch(const Launch& launch, const std::string& track_place, Report& report) const;
  void follow_launches(std::size_t timeline, int depth, Report& report);
  void measure(std::size_t timeline, Report& report);

  const Score* score_;
  std::unordered_map<std::string_view, Target> targets_;
  std::vector<Time> effect_lengths_;
  std::vector<Entry> timelines_;
};

}  // namespace troupe
