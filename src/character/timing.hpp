#pragma once

#include <algorithm>

#include "troupe/base/easing.hpp"
#include "troupe/base/time.hpp"

namespace troupe {

/// A component's phases.
struct Timing {
  Time delay;
  Time on;
  Time hold;
  Time off;

  /// With the hold that makes it end at `length`. If that is too short for the other phases, they shrink
  /// alike.
  [[nodiscard]] Timing fitted(Time length) const {
    const Time moving = delay + on + off;
    if (length == Time::endless()) return {delay, on, length, off};
    if (moving <= length) return {delay, on, length - moving, off};
    const auto shrunk = [&](Time phase) {
      return Time{static_cast<std::int64_t>(static_cast<double>(phase.us) * fraction(length, moving))};
    };
    return {shrunk(delay), shrunk(on), {}, shrunk(off)};
  }

  /// From 0 up to 1 and back.
  [[nodiscard]] float level_at(Time elapsed, const Easing& easing) const {
    const Time since_on = elapsed - delay;
    if (since_on < Time{}) return 0;
    if (since_on < on) return static_cast<float>(ease(easing, fraction(since_on, on)));
    const Time since_off = since_on - on - hold;
    if (since_off < Time{}) return 1;
    return since_off < off ? static_cast<float>(1 - ease(easing, fraction(since_off, off))) : 0;
  }
};

}  // namespace troupe
