#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formats/vector/schema.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/score/score.hpp"

namespace troupe::vector {

inline constexpr std::size_t face_channel_count = robot::channel::lights - robot::channel::face;
inline constexpr std::size_t light_channel_count = robot::channel::head - robot::channel::lights;

/// What one of the robot's keys is in a score.
using Item = std::variant<Key, Move, Drive, HeadingRecord, Turn, Signal, SoundCue, SpriteKey, Flipbook>;

Time time_of(const Item& item);
void set_time(Item& item, Time time);
const Extras& extras_of(const Item& item);
Extras& extras_of(Item& item);

/// A key's "durationTime_ms". Null if it has none; a face key has one that is always zero.
const Time* duration_of(const Item& item);
Time* duration_of(Item& item);

/// One of the robot's tracks. Its items are all of the one type that suits its kind.
struct Lane {
  Kind kind = Kind::lift;
  std::vector<Item> items;
};

/// The lane of this kind, which is added if there is none.
Lane& lane_for(Kind kind, std::vector<Lane>& lanes);

/// Into playing order: items that share a time stay as they are.
void sort_lane(Lane& lane);

Track track_from(Lane lane);

/// Empty for launches and media, and for a curve unless it is straight lines over exactly the face's channels
/// or the lights'.
std::optional<Lane> lane_from(const Track& track);

}  // namespace troupe::vector
