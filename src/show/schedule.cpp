#include "show/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "player/clip_data.hpp"
#include "troupe/base/random.hpp"

namespace troupe::show {
namespace {

constexpr std::int64_t thousand = 1000;
/// In the year 2255. Up to here a page's numbers hold every microsecond.
constexpr Time latest{std::int64_t{1} << 53};
constexpr Time shortest_loop = 10_ms;

/// `time` × `times` / `over`, with no overflow on the way.
Time scaled(Time time, std::int64_t times, std::int64_t over) {
  return {time.us / over * times + time.us % over * times / over};
}

Time round_down(Time time, Time step) {
  const Time over = time % step;
  return time - (over < Time{} ? over + step : over);
}

}  // namespace

Result<Schedule> Schedule::of(const Clip& clip, const Timing& timing) {
  const double rate = timing.rate == 0 ? 1 : timing.rate;
  if (std::isnan(rate) || rate < Timing::least_rate || rate > Timing::most_rate)
    return failure({}, fmt::format("its rate must be from {} to {}", Timing::least_rate, Timing::most_rate));
  if (timing.start < Time{} || timing.start > latest)
    return failure({}, "its start must be between the years 1970 and 2255");

  Schedule schedule;
  schedule.start_ = timing.start;
  schedule.rate_thousandths_ = std::llround(rate * thousand);
  schedule.seed_ = timing.seed;
  if (timing.loop && clip.duration() >= shortest_loop && clip.duration() < latest) {
    schedule.period_ = clip.data().loop_period();
    // A robot that drives goes back to its mark for each pass.
    const bool drives = (clip.data().moved & part::treads) != 0;
    schedule.passes_per_take_ = drives ? 1 : std::max<std::int64_t>(longest_take / schedule.period_, 1);
  }
  return schedule;
}

Time Schedule::played_at(Time world) const {
  return scaled(std::clamp(world, Time{}, latest) - start_, rate_thousandths_, thousand);
}

Time Schedule::world_time_of(Time played) const {
  return start_ + scaled(played, thousand, rate_thousandths_);
}

double Schedule::rate() const {
  return static_cast<double>(rate_thousandths_) / thousand;
}

std::uint64_t Schedule::seed_of_pass(std::int64_t pass) const {
  return pass == 0 ? seed_ : Random(seed_).at(static_cast<std::uint64_t>(pass)).bits();
}

Take Schedule::take_at(Time played) const {
  if (played < Time{} || !loops()) return {round_down(played, longest_take), longest_take, Time{}, seed_};
  const Time passes = period_ * passes_per_take_;
  const Time pass_begin = round_down(played, passes);
  const std::int64_t takes = (passes - 1_us) / longest_take + 1;
  const Time length = (passes - 1_us) / takes + 1_us;
  const Time begin = pass_begin + round_down(played - pass_begin, length);
  return {begin, std::min(length, pass_begin + passes - begin), pass_begin,
          seed_of_pass(pass_begin / period_)};
}

}  // namespace troupe::show
