#include "devices/follow.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::devices {

Result<void> follow(Device& device, const Programme& programme, Clock& clock, Time lead, Report& report) {
  const std::unique_ptr<Pass> pass = programme.begin();
  const Time period = device.period();
  std::int64_t shown = 0;
  std::int64_t dropped = 0;
  for (Time due; true; due = std::min(due + period, programme.length)) {
    if (!clock.wait_until(due - lead)) return {};
    const std::int64_t missed = (clock.now() + lead - due) / period;
    dropped += std::min(missed, (programme.length - due) / period);
    due = std::min(due + period * missed, programme.length);
    if (auto result = device.show(pass->at(due)); !result) return result;
    ++shown;
    if (due == programme.length) break;
  }
  // Any machine misses one now and then.
  if (dropped * 20 > shown)
    report.warn({}, fmt::format("{} of {} frames were late, and were dropped", dropped, dropped + shown));
  return device.finish([&] { return !clock.wait_until(clock.now()); }, report);
}

}  // namespace troupe::devices
