#pragma once

#include <algorithm>
#include <vector>

#include "troupe/base/limits.hpp"
#include "troupe/score/score.hpp"

namespace troupe::robot {

/// The places at which a timeline's repeats start and end, and the first that is past its end. An item that
/// was moved across one would play a different number of times.
class Edges {
 public:
  explicit Edges(const Timeline& timeline) : times_{timeline.end.value_or(limits::timeline_length) + 1_us} {
    for (const Repeat& repeat : timeline.repeats) times_.insert(times_.end(), {repeat.start, repeat.end});
    std::sort(times_.begin(), times_.end());
  }

  /// Whether one lies after `from`, and at or before `to`.
  [[nodiscard]] bool separate(Time from, Time to) const {
    const auto next = std::upper_bound(times_.begin(), times_.end(), from);
    return next != times_.end() && *next <= to;
  }

 private:
  std::vector<Time> times_;
};

}  // namespace troupe::robot
