#pragma once

#include <optional>
#include <span>
#include <vector>

#include "troupe/base/time.hpp"
#include "troupe/score/items.hpp"

// When the firmware, which looks at one key per track on each 33 ms tick, acts on a track's keys. Playback in
// the firmware profile and `check` both take it from here. Keys must be sorted by time.

namespace troupe::robot {

/// The first tick at or after `time`.
Time next_tick(Time time);

struct KeySpan {
  Time trigger;
  Time length;  ///< The duration for head, lift, lights and turns; one tick for events and records.
};

struct TrackSchedule {
  std::vector<std::optional<Time>> sent;  ///< For each key, its tick; empty if the robot skips it.
  Time end;                               ///< The first tick at which the track is exhausted.
};

/// A key is skipped if it ends before its first tick, or if an earlier key is still running then.
TrackSchedule schedule_keys(std::span<const KeySpan> keys);

/// Sounds are never skipped: those that share a tick go out one tick after another.
TrackSchedule schedule_sounds(std::span<const Time> triggers);

struct DriveSchedule : TrackSchedule {
  /// For each key that is sent, the tick at which its treads stop or are given to another key. Endless if
  /// they run until the clip ends.
  std::vector<Time> until;
};

/// A drive sends no stop if the next begins less than two ticks after it.
bool sends_stop(Time end, Time next_start);

DriveSchedule schedule_drives(std::span<const KeySpan> keys);

}  // namespace troupe::robot
