#include "robot/firmware_clock.hpp"

#include <algorithm>

#include "troupe/robot/hardware.hpp"

namespace troupe::robot {

Time next_tick(Time time) {
  return tick * ((time + tick - 1_us) / tick);
}

TrackSchedule schedule_keys(std::span<const KeySpan> keys) {
  TrackSchedule schedule;
  // `schedule.end` is also the tick at which the cursor reaches the next key.
  for (const KeySpan& key : keys) {
    const Time due = next_tick(key.trigger);
    const bool sent = schedule.end <= due && due < key.trigger + key.length;
    schedule.sent.push_back(sent ? std::optional(due) : std::nullopt);
    schedule.end = std::max(schedule.end, next_tick(key.trigger + key.length));
  }
  return schedule;
}

TrackSchedule schedule_sounds(std::span<const Time> triggers) {
  TrackSchedule schedule;
  Time free;
  for (const Time trigger : triggers) {
    const Time due = std::max(free, next_tick(trigger));
    schedule.sent.emplace_back(due);
    free = due + tick;
    schedule.end = std::max(due, next_tick(trigger + tick));
  }
  return schedule;
}

bool sends_stop(Time end, Time next_start) {
  return next_start >= end + tick * 2;
}

DriveSchedule schedule_drives(std::span<const KeySpan> keys) {
  const auto stops = [&](std::size_t i) {
    return i + 1 == keys.size() || sends_stop(keys[i].trigger + keys[i].length, keys[i + 1].trigger);
  };
  std::vector<KeySpan> spans(keys.begin(), keys.end());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (stops(i)) spans[i].length += tick;
  }
  DriveSchedule schedule{schedule_keys(spans), std::vector<Time>(keys.size(), Time::endless())};

  std::optional<std::size_t> running;
  Time reached;  // The tick at which the cursor comes to key i.
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (const auto& sent = schedule.sent[i]) {
      if (running) schedule.until[*running] = *sent;
      running = i;
    }
    // A key stops the treads even if its start was skipped, so long as the cursor is on it when the stop is
    // due.
    const Time stop =
        std::max(next_tick(keys[i].trigger + keys[i].length), next_tick(keys[i].trigger) + tick);
    const Time leaves = next_tick(spans[i].trigger + spans[i].length);
    if (running && stops(i) && reached <= stop && stop < leaves) {
      schedule.until[*running] = stop;
      running.reset();
    }
    reached = std::max(reached, leaves);
  }
  return schedule;
}

}  // namespace troupe::robot
