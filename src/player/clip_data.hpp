#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "player/key_times.hpp"
#include "score/repeat_map.hpp"
#include "troupe/player/clip.hpp"

namespace troupe {

struct PackedCurve {
  KeyTimes times;
  std::vector<std::uint32_t> channels;  ///< Indexes into the clip's.
  std::vector<float> values;            ///< Key by key. NaN until a channel's first value.
};

struct PackedEffect {
  std::string name;
  PackedCurve curve;  ///< Of any other shape, only the channels are set.
  /// A curve's is empty. The player leaves emotes and looks to a character, and touch to a performer.
  std::variant<std::monostate, Wave, Emote, Look, Haptic> shape;
};

struct PackedLaunch {
  std::uint32_t target = 0;    ///< Among the clip's sections or its effects.
  std::uint32_t order = 0;     ///< Unique in its section, and rising down the tracks.
  std::uint32_t draw_key = 0;  ///< As in `Lane`.
  bool is_timeline = false;
  float magnitude = 1;
  Time length;
  Time period;
};

struct MotorMove {
  Motor motor;
  Move move;
};

/// Something that happens at an instant.
using Cue =
    std::variant<PackedLaunch, Signal, Marker, SoundCue, Media, MotorMove, Drive, HeadingRecord, Turn>;

/// Items in playing order, with their written times apart for searching.
template <class Item>
struct Lane {
  std::vector<Time> times;
  std::vector<Item> items;
  /// Names each item's random draws, by its track's name and its rank there among those of its time, so that
  /// an edit elsewhere leaves them alone.
  std::vector<std::uint32_t> draw_keys;
};

/// Launches whose lengths are within a factor of two, so that a search for those still sounding need not go
/// back much further than the ones it finds.
struct LaunchLane : Lane<PackedLaunch> {
  Time longest;
};

/// One of a section's curves, where it keys the gain or the sharpness of touch.
struct TouchControl {
  bool is_gain = false;
  std::size_t curve = 0;
  std::size_t column = 0;
  std::vector<Time> corners;  ///< As written, and in order.
};

/// One timeline of a clip: its own, or one that it launches, directly or not.
struct Section {
  std::string name;
  RepeatMap repeats;
  Time length;
  std::vector<PackedCurve> curves;
  std::vector<LaunchLane> effect_launches;
  std::vector<LaunchLane> timeline_launches;
  Lane<Cue> host_cues;  ///< Delivered as events.
  Lane<Cue>
      motor_cues;  ///< With the launches of timelines that have any, so that a search stops to look inside.
  std::vector<Lane<SpriteKey>> sprite_boxes;
  Lane<Flipbook> flipbooks;
  std::vector<Media> media;  ///< Also among the host cues.
  std::vector<TouchControl> touch_controls;
};

struct Clip::Data {
  std::vector<Section> sections;  ///< The clip's own timeline is first.
  std::vector<PackedEffect> effects;
  std::vector<std::string> channels;
  Profile profile = Profile::full;
  Time frame_period;  ///< If not zero, channels change only at multiples of this.
  Time loop_gap;      ///< The last frame stays this long between loops.
  Parts moved = 0;    ///< The parts that its motor cues move.
  bool has_sprites = false;
  bool directs = false;         ///< It has an emote or a look among its effects.
  std::uint32_t actuators = 0;  ///< A bit for each that its haptic effects name.

  [[nodiscard]] Time duration() const { return sections[0].length; }
  [[nodiscard]] Time loop_period() const { return duration() + loop_gap; }

  /// The time whose picture is showing at `played`.
  [[nodiscard]] Time frame_time(Time played) const {
    return frame_period == Time{} ? played : played - played % frame_period;
  }

  [[nodiscard]] std::string_view name_of(const PackedLaunch& launch) const {
    return launch.is_timeline ? sections[launch.target].name : effects[launch.target].name;
  }
};

/// Packs the first timeline of a score that `playable_part` returned. Fails if the score breaks a rule.
[[nodiscard]] Result<Clip::Data> pack(const Score& score);

/// Narrows to a value that a channel can hold. NaN stays NaN.
inline float channel_value(double value) {
  return static_cast<float>(std::clamp<double>(value, -Channel::largest, Channel::largest));
}

/// The same for an effect's value or magnitude, whose product must fit too.
inline float effect_value(double value) {
  constexpr double root_of_largest = 1e15;
  return static_cast<float>(std::clamp(value, -root_of_largest, root_of_largest));
}

}  // namespace troupe
