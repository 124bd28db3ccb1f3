#pragma once

#include <algorithm>
#include <array>

#include "troupe/base/easing.hpp"
#include "troupe/base/time.hpp"

namespace troupe {

/// A component's phases.
struct Timing {
  Time delay;
  Time on;
  Time hold;
  Time off;

  /// When it begins to turn on, is on, begins to turn off and is off.
  [[nodiscard]] std::array<Time, 4> changes() const {
    const Time held = std::min(delay + on + hold, Time::endless());
    return {delay, delay + on, held, std::min(held + off, Time::endless())};
  }

  [[nodiscard]] Time end() const { return changes().back(); }

  [[nodiscard]] Timing scaled(double ratio) const {
    return {scaled(delay, ratio), scaled(on, ratio), scaled(hold, ratio), scaled(off, ratio)};
  }

  /// With the hold that makes it end at `length`. If that is too short for the other phases, they shrink
  /// alike.
  [[nodiscard]] Timing fitted(Time length) const {
    const Time moving = delay + on + off;
    if (length == Time::endless()) return {delay, on, length, off};
    if (moving <= length) return {delay, on, length - moving, off};
    return Timing{delay, on, {}, off}.scaled(fraction(length, moving));
  }

  /// As a component of an emote that would take `whole`, and is launched for `length`.
  [[nodiscard]] Timing launched(Time length, Time whole) const {
    if (length == Time::endless() || end() == whole) return fitted(length);
    return fitted(length >= whole ? end() + (length - whole) : scaled(end(), fraction(length, whole)));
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

 private:
  static Time scaled(Time time, double ratio) {
    return {static_cast<std::int64_t>(static_cast<double>(time.us) * ratio)};
  }
};

}  // namespace troupe
