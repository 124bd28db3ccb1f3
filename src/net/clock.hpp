#pragma once

#include <chrono>

#include "net/event_loop.hpp"
#include "troupe/base/time.hpp"

namespace troupe::net {

inline Time time_of(Clock::duration length) {
  return {std::chrono::duration_cast<std::chrono::microseconds>(length).count()};
}

inline Clock::duration duration_of(Time length) {
  return std::chrono::microseconds(length.us);
}

/// From 1970, by the system's clock, which may jump.
inline Time system_time() {
  return time_of(std::chrono::system_clock::now().time_since_epoch());
}

/// Counts on from one reading, and never jumps by itself.
class WorldClock {
 public:
  WorldClock(Time time, Clock::time_point when) : epoch_(when - duration_of(time)) {}

  [[nodiscard]] Time at(Clock::time_point when) const { return time_of(when - epoch_); }
  [[nodiscard]] Time now() const { return at(Clock::now()); }
  void advance(Time by) { epoch_ -= duration_of(by); }

 private:
  Clock::time_point epoch_;
};

}  // namespace troupe::net
