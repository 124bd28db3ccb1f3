#include "robot/firmware_profile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/maths.hpp"
#include "robot/firmware_clock.hpp"
#include "score/visit.hpp"
#include "score/waits.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"
#include "troupe/robot/pose.hpp"

namespace troupe::robot {
namespace {

template <class Item, class Length>
std::vector<KeySpan> spans_of(const std::vector<Item>& items, const Length& length) {
  std::vector<KeySpan> spans;
  spans.reserve(items.size());
  for (const Item& item : items) spans.push_back({item.time, length(item)});
  return spans;
}

/// Moves each item to its tick, and drops those that are never sent.
template <class Item>
Time keep_sent(std::vector<Item>& items, const TrackSchedule& schedule) {
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const auto& sent = schedule.sent[i]) kept.emplace_back(std::move(items[i])).time = *sent;
  }
  items = std::move(kept);
  return schedule.end;
}

template <class Item>
Time schedule_lasting(std::vector<Item>& items) {
  return keep_sent(items, schedule_keys(spans_of(items, [](const Item& item) { return item.duration; })));
}

template <class Item>
Time schedule_instant(std::vector<Item>& items) {
  return keep_sent(items, schedule_keys(spans_of(items, [](const Item&) { return tick; })));
}

bool drives_only(const Curve& curve, Parts part) {
  return std::all_of(curve.channels.begin(), curve.channels.end(), [&](const std::string& name) {
    const auto index = vector_body().find(name);
    return index && vector_body().channels()[*index].part == part;
  });
}

/// Whether these are the robot's light keys, as an import writes them: not eased, and with their durations as
/// holds. An import has every light channel, and may have a key of no duration. Any other curve plays as
/// written, since an export samples it.
bool is_light_track(const Curve& curve) {
  const auto keys_that = [&](const auto& holds) {
    return static_cast<std::size_t>(std::count_if(curve.items.begin(), curve.items.end(), holds));
  };
  if (!drives_only(curve, part::lights)) return false;
  const std::size_t held = keys_that([](const Key& key) { return key.hold > Time{}; });
  const bool has_every_light = curve.channels.size() == Pose().lights.size() * Light().size();
  return keys_that([](const Key& key) { return key.easing.shape != Easing::Shape::linear; }) == 0 &&
         (held == curve.items.size() || (held > 0 && has_every_light));
}

Time step_lights(Curve& curve) {
  const Time end =
      keep_sent(curve.items, schedule_keys(spans_of(curve.items, [](const Key& key) { return key.hold; })));
  for (Key& key : curve.items) {
    key.easing = {Easing::Shape::step};
    key.hold = {};
  }
  return end;
}

/// Between angles more than half a turn apart, the firmware goes the short way round. Each such stretch gets
/// keys of its own at both ends.
void turn_the_short_way(Curve& curve) {
  constexpr std::array<std::size_t, 3> angle_channels = {channel::face, channel::left_eye + eye::angle,
                                                         channel::right_eye + eye::angle};
  std::vector<std::size_t> angles;
  for (std::size_t column = 0; column < curve.channels.size(); ++column) {
    const auto index = vector_body().find(curve.channels[column]);
    if (std::count(angle_channels.begin(), angle_channels.end(), index) > 0) {
      angles.push_back(column);
    }
  }
  if (angles.empty()) return;

  std::vector<Key> keys;
  for (Key& key : curve.items) {
    if (!keys.empty()) {
      Key from = keys.back();
      Key to = key;
      bool wraps = false;
      for (const std::size_t column : angles) {
        if (!(std::abs(from.values[column] - to.values[column]) > 180)) continue;
        (from.values[column] < to.values[column] ? from : to).values[column] += 360;
        wraps = true;
      }
      if (wraps) keys.insert(keys.end(), {from, to});
    }
    keys.push_back(std::move(key));
  }
  curve.items = std::move(keys);
}

Time follow(Curve& curve) {
  if (curve.items.empty()) return {};
  if (is_light_track(curve)) return step_lights(curve);
  turn_the_short_way(curve);
  return next_tick(curve.items.back().time + tick);
}

/// The radius is a 16-bit integer whose extremes mean straight. Zero is a spin whose speed is taken as rad/s.
void narrow_radius(Drive& drive) {
  if (drive.path != Drive::Path::arc) return;
  drive.radius_mm = std::trunc(drive.radius_mm);
  if (drive.radius_mm >= std::numeric_limits<std::int16_t>::max() ||
      drive.radius_mm <= std::numeric_limits<std::int16_t>::min()) {
    drive.path = Drive::Path::straight;
  } else if (drive.radius_mm == 0) {
    drive.path = Drive::Path::spin;
    drive.speed = maths::degrees(std::clamp(drive.speed, -max_spin_deg_per_s, max_spin_deg_per_s));
  }
}

Time follow(Drives& drives) {
  const auto schedule =
      schedule_drives(spans_of(drives.items, [](const Drive& drive) { return drive.duration; }));
  for (std::size_t i = 0; i < drives.items.size(); ++i) {
    narrow_radius(drives.items[i]);
    if (const auto& sent = schedule.sent[i])
      drives.items[i].duration = std::min(schedule.until[i], schedule.end) - *sent;
  }
  return keep_sent(drives.items, schedule);
}

Time follow(Signals& signals) {
  remove_waits(signals);
  return schedule_instant(signals.items);
}

void remove_nameless_sounds(Sounds& sounds) {
  for (SoundCue& cue : sounds.items) {
    for (auto& group : cue.groups)
      std::erase_if(group, [](const SoundChoice& choice) { return choice.sound.id == 0; });
  }
}

Time follow(Sounds& sounds) {
  remove_nameless_sounds(sounds);
  return keep_sent(sounds.items, schedule_sounds(times_of(sounds.items)));
}

/// One visitor for `follow_fitted`.
struct Fitter {
  const Edges& edges;
  bool to_ticks;

  [[nodiscard]] Time placed(Time time) const {
    return to_ticks && !edges.separate(time, next_tick(time)) ? next_tick(time) : time;
  }

  template <class Item>
  void place(std::vector<Item>& items) const {
    for (Item& item : items) {
      item.time = placed(item.time);
      if constexpr (requires { item.duration; }) {
        item.duration = std::min(item.duration, limits::timeline_length - item.time);
      }
    }
  }

  // Curves and pictures are looked at only on ticks, so their keys can stay where they are.
  void operator()(Curve& curve) const {
    if (!is_light_track(curve)) return turn_the_short_way(curve);
    for (Key& key : curve.items) key.easing = {Easing::Shape::step};
  }

  void operator()(Drives& drives) const {
    for (std::size_t i = 0; i < drives.items.size(); ++i) {
      Drive& drive = drives.items[i];
      narrow_radius(drive);
      if (i + 1 == drives.items.size() || drive.duration == Time{}) continue;
      const Time next = drives.items[i + 1].time;
      const bool coasts = !edges.separate(drive.time, next) &&
                          !sends_stop(next_tick(drive.time + drive.duration), next_tick(next));
      if (coasts) drive.duration = placed(next) - placed(drive.time);
    }
    place(drives.items);
  }

  void operator()(Signals& signals) const {
    remove_waits(signals);
    place(signals.items);
  }

  void operator()(Sounds& sounds) const {
    remove_nameless_sounds(sounds);
    place(sounds.items);
  }

  void operator()(Moves& moves) const { place(moves.items); }
  void operator()(Turns& turns) const { place(turns.items); }
  void operator()(HeadingRecords& records) const { place(records.items); }

  template <class Other>
  void operator()(Other& /*content*/) const {}
};

}  // namespace

Time follow_firmware(Track& track) {
  return std::visit(Overloaded{[](Moves& moves) { return schedule_lasting(moves.items); },
                               [](Turns& turns) { return schedule_lasting(turns.items); },
                               [](HeadingRecords& records) { return schedule_instant(records.items); },
                               [](Sprites& sprites) {
                                 return sprites.items.empty() ? Time{}
                                                              : next_tick(sprites.items.back().time + 1_us);
                               },
                               [](Flipbooks&) { return Time{}; }, [](Launches&) { return Time{}; },
                               [](Media&) { return Time{}; }, [](auto& content) { return follow(content); }},
                    track.content);
}

void follow_fitted(Track& track, const Edges& edges, bool to_ticks) {
  std::visit(Fitter{edges, to_ticks}, track.content);
}

}  // namespace troupe::robot
