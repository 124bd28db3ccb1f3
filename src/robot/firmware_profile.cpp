#include "robot/firmware_profile.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/maths.hpp"
#include "robot/firmware_clock.hpp"
#include "score/visit.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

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

/// Eased lights have no counterpart on the robot; an export samples them, and so does playback.
bool is_light_track(const Curve& curve) {
  return drives_only(curve, part::lights) &&
         std::all_of(curve.items.begin(), curve.items.end(),
                     [](const Key& key) { return key.easing.shape == Easing::Shape::linear; });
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
  std::vector<std::size_t> angles;
  for (std::size_t column = 0; column < curve.channels.size(); ++column) {
    const auto index = vector_body().find(curve.channels[column]);
    if (index == channel::face || index == channel::left_eye + eye::angle ||
        index == channel::right_eye + eye::angle) {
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
  for (Signal& signal : signals.items) signal.waits = false;
  return schedule_instant(signals.items);
}

Time follow(Sounds& sounds) {
  for (SoundCue& cue : sounds.items) {
    for (auto& group : cue.groups)
      std::erase_if(group, [](const SoundChoice& choice) { return choice.sound.id == 0; });
  }
  return keep_sent(sounds.items, schedule_sounds(times_of(sounds.items)));
}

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

void darken_lights_at(Track& track, Time end) {
  auto* curve = std::get_if<Curve>(&track.content);
  if (curve == nullptr || curve->items.empty() || !drives_only(*curve, part::lights)) return;
  curve->items.back().easing = {Easing::Shape::step};
  curve->items.push_back({end, std::vector<double>(curve->channels.size(), 0)});
}

}  // namespace troupe::robot
