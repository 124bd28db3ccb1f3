#pragma once

#include <algorithm>
#include <deque>

#include "net/clock.hpp"

namespace troupe::net {

/// Follows a world's clock, by the shortest of the last few round trips.
class ClockSync {
 public:
  void add(Clock::time_point asked, Time answer, Clock::time_point answered) {
    constexpr std::size_t most_samples = 8;
    if (samples_.empty()) latest_ = {};
    if (samples_.size() == most_samples) samples_.pop_front();
    samples_.push_back({answered - asked, WorldClock(answer, asked + (answered - asked) / 2)});
    const auto is_shorter = [](const Sample& a, const Sample& b) { return a.round_trip < b.round_trip; };
    best_ = std::min_element(samples_.begin(), samples_.end(), is_shorter)->clock;
  }

  /// For a new connection, whose world may have another clock. The old estimate serves meanwhile.
  void forget() { samples_.clear(); }

  [[nodiscard]] std::size_t sample_count() const { return samples_.size(); }

  /// Waits, rather than go back, when the estimate does.
  Time at(Clock::time_point when) { return latest_ = std::max(latest_, best_.at(when)); }

 private:
  struct Sample {
    Clock::duration round_trip;
    WorldClock clock;
  };

  std::deque<Sample> samples_;
  WorldClock best_{{}, {}};
  Time latest_;
};

}  // namespace troupe::net
