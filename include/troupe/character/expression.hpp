#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "troupe/base/easing.hpp"
#include "troupe/base/geometry.hpp"
#include "troupe/base/json.hpp"
#include "troupe/base/time.hpp"

// Expressions as they are authored. docs/characters.md says how they play.

namespace troupe {

/// Moves the channel "shape.NAME" to `max`.
struct ShapeControl {
  std::string shape;
  double max = 1;
  std::optional<double> min;  ///< Where it rests, if not where the model has it.

  bool operator==(const ShapeControl&) const = default;
};

/// Moves any one channel, such as a robot's "head.angle" or a VRM's "expression.happy", to `max`.
struct ChannelControl {
  std::string channel;
  double max = 1;
  std::optional<double> min;  ///< Where it rests, if not where the model has it.
  bool adds = false;          ///< `max` is added to what is beneath, and does not replace it.

  bool operator==(const ChannelControl&) const = default;
};

struct BonePose {
  std::optional<Vec3> position;
  /// About z, then x, then y. For a humanoid bone, +x nods down, +y turns to its left and +z leans to its
  /// right.
  std::optional<Vec3> rotation_deg;
  std::optional<Vec3> scale;

  bool operator==(const BonePose&) const = default;
};

/// Moves those parts of a bone that `end` has.
struct BoneControl {
  enum class Mode {
    absolute,       ///< To `end`. `start` is where it rests.
    offset,         ///< By the step from `start` to `end`, from the pose that it had when this began.
    offset_follow,  ///< By that step, from whatever pose is beneath, as that moves.
  };

  std::string bone;  ///< A humanoid bone, such as "head", or else one of the model's nodes.
  BonePose end;
  BonePose start;
  Mode mode = Mode::absolute;

  bool operator==(const BoneControl&) const = default;
};

/// Switches the channel "sprite.TARGET", "texture.TARGET" or "material.TARGET". Progress picks the frame.
struct FramesControl {
  enum class Kind { sprite, texture, material };

  Kind kind = Kind::sprite;
  std::string target;
  std::vector<std::string> frames;
  std::optional<std::string> rest;  ///< Shown at rest, if not the model's own. An empty name is nothing.

  bool operator==(const FramesControl&) const = default;
};

/// Writes the channel "parameter.NAME" for a host's animator or pose system. A trigger is an event instead.
struct ParameterControl {
  enum class Type { number, integer, boolean, trigger };

  std::string name;
  Type type = Type::number;
  double on = 1;
  double off = 0;

  bool operator==(const ParameterControl&) const = default;
};

/// Sends an event of this name at each change of phase.
struct EventControl {
  std::string name;

  bool operator==(const EventControl&) const = default;
};

/// One thing that an expression moves, and when.
struct ExpressionComponent {
  /// One that is left empty is an error at bake.
  using Control = std::variant<std::monostate, ShapeControl, ChannelControl, BoneControl, FramesControl,
                               ParameterControl, EventControl>;

  Control control;
  std::string name;  ///< For people and messages.
  Time delay;        ///< Emotes only.
  Time on = milliseconds(80);
  Time hold;  ///< Emotes and blinks only.
  Time off = milliseconds(80);
  Easing easing{Easing::Shape::cubic, Easing::End::out};
  /// Turning off eases into what is beneath. If false, it goes to rest first, and only then hands back.
  bool merge_back = true;
  /// After turning off, it stays at rest over what is beneath until it is released.
  bool persistent = false;
  bool enabled = true;  ///< If false, it never turns on.
  Json::Object extras;  ///< Members of a file that have no field here, as in the types below.

  bool operator==(const ExpressionComponent&) const = default;
};

struct Expression {
  enum class Kind { viseme, emote, head, eye, blink_lid, track_lid };
  /// The character's own left and right.
  enum class Direction { none, left, right, up, down, tilt_left, tilt_right, sector };

  Kind kind = Kind::emote;
  std::string name;  ///< Unique among its kind.
  std::vector<ExpressionComponent> components;

  /// Head, eye and track lid only: it shows in proportion to the angle this way, and fully at `range_deg`. A
  /// sector shows past half that angle, and its frames run from the character's left, through up, all round.
  Direction direction = Direction::none;
  double range_deg = 30;
  Json::Object extras;

  bool operator==(const Expression&) const = default;
};

}  // namespace troupe
