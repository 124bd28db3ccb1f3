#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/easing.hpp"
#include "troupe/base/json.hpp"
#include "troupe/base/time.hpp"

// The things that sit on a track. Values are kept as written, in range or not: clamping happens at bake.

namespace troupe {

/// Members of a file that have no field here. They survive a save. An importer keeps what only its own
/// format can say under a member named after that format, such as "vector".
using Extras = Json::Object;

/// One moment of a curve.
struct Key {
  Time time;
  std::vector<double> values;  ///< One per channel of the curve. NaN keeps the previous key's value.
  Easing easing;               ///< Towards the next key.
  Time hold;                   ///< How long the values stay before they set off for the next key's.
  Extras extras;

  bool operator==(const Key&) const = default;
};

/// Starts a library effect or another timeline. What is not overridden is the effect's own.
struct Launch {
  Time time;
  std::string effect;
  std::optional<Time> duration;     ///< Stretches a curve effect; cuts a timeline short. May be endless.
  std::optional<double> magnitude;  ///< For a timeline, the weight of its curves and launches.
  std::optional<Time> period;       ///< Waves and Periodic haptics only.
  Extras extras;

  bool operator==(const Launch&) const = default;
};

/// "Start now from wherever you are, and arrive after `duration`."
struct Move {
  Time time;
  Time duration;
  double target = 0;       ///< Degrees for the head, millimetres for the lift.
  double variability = 0;  ///< The target is drawn from ± this, in whole units, at each play.
  Extras extras;

  bool operator==(const Move&) const = default;
};

/// Runs the treads for a while.
struct Drive {
  enum class Path { straight, arc, spin };

  Time time;
  Time duration;
  Path path = Path::straight;
  double speed = 0;      ///< mm/s forwards; for a spin, degrees per second counter-clockwise.
  double radius_mm = 0;  ///< Arcs only. Positive turns about a centre on the left.
  Extras extras;

  bool operator==(const Drive&) const = default;
};

/// Remembers the present heading, for a later `Turn`.
struct HeadingRecord {
  Time time;
  Extras extras;

  bool operator==(const HeadingRecord&) const = default;
};

/// Spins to the recorded heading plus an offset.
struct Turn {
  Time time;
  Time duration;
  double offset_deg = 0;
  double speed = 0;            ///< Degrees per second. Its sign is the direction, unless `shortest`.
  double acceleration = 1000;  ///< Degrees per second², as is the next. 0 is the greatest possible.
  double deceleration = 1000;
  double tolerance_deg = 2;
  int half_turns = 0;  ///< Extra half revolutions on the way, unless `shortest`.
  bool shortest = false;
  Extras extras;

  bool operator==(const Turn&) const = default;
};

/// A named moment, sent to the host program.
struct Signal {
  Time time;
  std::string name;
  bool waits = false;  ///< Playback stops here until the host releases or cancels it.
  Extras extras;

  bool operator==(const Signal&) const = default;
};

/// Names a sound, or a setting of the sound engine. Binary clips hold only the id.
struct SoundId {
  std::uint32_t id = 0;
  std::string name;  ///< Empty if unknown.

  /// The id is the 32-bit FNV-1 hash of the name in lower case, as in Wwise.
  static SoundId named(std::string_view name);

  bool operator==(const SoundId&) const = default;
};

struct SoundChoice {
  SoundId sound;
  double volume = 1;  ///< 0..1
  double probability = 1;
  Extras extras;

  bool operator==(const SoundChoice&) const = default;
};

/// Puts a state group or switch group of the sound engine into a state.
struct SoundSetting {
  SoundId group;
  SoundId state;
  Extras extras;

  bool operator==(const SoundSetting&) const = default;
};

struct SoundParameter {
  SoundId parameter;
  double value = 0;
  Time time;      ///< Full profile: the delay before it is set. Firmware: the length of the ramp to it.
  int curve = 0;  ///< The ramp's shape, by Vector's numbering, 0..8.
  Extras extras;

  bool operator==(const SoundParameter&) const = default;
};

/// Applies states, then switches, then parameters, then plays at most one choice from each group.
struct SoundCue {
  Time time;
  std::vector<std::vector<SoundChoice>> groups;
  std::vector<SoundSetting> states;
  std::vector<SoundSetting> switches;
  std::vector<SoundParameter> parameters;
  Extras extras;

  bool operator==(const SoundCue&) const = default;
};

/// What a named box on the screen shows from now on. Position and opacity glide to the box's next key.
struct SpriteKey {
  /// What a sequence does after its last frame.
  enum class Ending { clear, hold, loop };
  /// The eyes lie between layers 5 and 6. A sprite may share their layer.
  static constexpr int eye_layer = 0;
  /// Assets that show nothing. An image map may fill an empty box, but never a cleared one.
  static constexpr std::string_view clear_asset = "clear_sprite_box";
  static constexpr std::string_view empty_asset = "empty_sprite_box";

  Time time;
  std::string box;
  std::string asset;    ///< The name of a picture or sequence, or one of the two above.
  int layer = 6;        ///< 1 at the back to 10 at the front, or `eye_layer`.
  bool tinted = false;  ///< Read as grey and shown in the eye colour.
  Ending ending = Ending::clear;
  double opacity_percent = 100;
  int x = 0;  ///< Pixels from the screen's top left, as is y.
  int y = 0;
  std::uint32_t width = 184;
  std::uint32_t height = 96;
  Extras extras;

  bool operator==(const SpriteKey&) const = default;
};

/// Plays a sequence of pictures once, over the whole screen.
struct Flipbook {
  Time time;
  std::string sequence;
  double scanline_opacity = 1;
  Extras extras;

  bool operator==(const Flipbook&) const = default;
};

}  // namespace troupe
