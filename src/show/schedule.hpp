#pragma once

#include <cstdint>

#include "troupe/base/diagnostic.hpp"
#include "troupe/player/clip.hpp"

namespace troupe::show {

/// The part of a `troupe.Performance` that says when it plays, and with which draws.
struct Timing {
  static constexpr double least_rate = 0.1;
  static constexpr double most_rate = 10;

  Time start;  ///< In world time.
  double rate = 1;
  std::uint64_t seed = 0;
  bool loop = false;
};

/// A stretch that one fresh performer plays. Times are played time.
struct Take {
  Time begin;
  Time length;
  Time pass_begin;  ///< Where the clip last started, or will first.
  std::uint64_t seed = 0;
};

/// The arithmetic of a performance: what it has played by any world time, and its division into takes.
/// Played time is 0 at the start, runs at the rate, and goes on through loops and past the end.
class Schedule {
 public:
  static constexpr Time longest_take = 30'000_ms;

  /// Fails if the start or the rate is out of range.
  [[nodiscard]] static Result<Schedule> of(const Clip& clip, const Timing& timing);

  [[nodiscard]] Time played_at(Time world) const;
  /// The reverse, to within a few microseconds.
  [[nodiscard]] Time world_time_of(Time played) const;
  [[nodiscard]] double rate() const;

  /// The length of a pass. Endless unless it loops.
  [[nodiscard]] Time period() const { return period_; }
  [[nodiscard]] bool loops() const { return period_ != Time::endless(); }
  [[nodiscard]] std::uint64_t seed_of_pass(std::int64_t pass) const;

  [[nodiscard]] Take take_at(Time played) const;

 private:
  Time start_;
  std::int64_t rate_thousandths_ = 0;
  std::uint64_t seed_ = 0;
  Time period_ = Time::endless();
  std::int64_t passes_per_take_ = 1;
};

}  // namespace troupe::show
