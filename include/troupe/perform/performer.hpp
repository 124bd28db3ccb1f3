#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "troupe/character/character.hpp"
#include "troupe/character/emote_options.hpp"
#include "troupe/character/visemes.hpp"
#include "troupe/player/player.hpp"
#include "troupe/robot/pose.hpp"

namespace troupe {

class Acting;
class RobotRig;

struct PerformerOptions {
  std::uint64_t seed = 0;
  bool idle_face = false;   ///< The robot's firmware blinks and glances about whenever no clip is playing.
  bool spontaneous = true;  ///< A character blinks, glances and emotes by itself, as its sheet says.
};

/// A `Player` whose channels stay in range, with a character's expressions over its layers: gaze, then
/// emotes, then lip sync, then blinks. It has the same clock, commands and guarantees. A copy is a
/// checkpoint.
///
/// On a body that begins with Vector's channels, it also runs the robot's motors, sprites and idle face.
/// Motors follow their clip's position, so they pause, change rate and seek with it; a seek replays the moves
/// on the way. Only layer 0 drives the treads. When its clip is replaced or stopped, the robot keeps its
/// pose, and its face too unless the clip was stopped before its end.
class Performer : private Player {
 public:
  explicit Performer(const Character& character, const PerformerOptions& options = {});
  /// With no expressions.
  explicit Performer(const Body& body, const PerformerOptions& options = {});
  Performer(const Performer& other);
  Performer& operator=(const Performer& other);
  Performer(Performer&& other) noexcept;
  Performer& operator=(Performer&& other) noexcept;
  ~Performer();

  [[nodiscard]] Result<void> play(const Binding& binding, const PlayOptions& options = {});
  void stop(int layer = 0, Time fade = {});
  void seek(Time position, int layer = 0);
  void set_locks(Parts locks, int layer = 0);
  bool cancel(std::string_view signal);

  using Player::body;
  using Player::now;
  using Player::pause;
  using Player::release;
  using Player::resume;
  using Player::set_rate;
  using Player::set_weight;
  using Player::status;

  /// Fails if the character has no such emote.
  [[nodiscard]] Result<void> emote(std::string_view name, const EmoteOptions& options = {});
  /// Turns off every emote and viseme that was asked for, persistent ones too, ends the speaking, and lets go
  /// of the look target.
  void relax();
  /// Offers a stress in speech, from 0 to 1, to the emphasis pools.
  void emphasize(float level);
  /// Fails if the character has no such pool.
  [[nodiscard]] Result<void> enable_pool(std::string_view name, bool enabled);

  /// The next frame of a stream: the mouth reaches these weights after `glide`. If no other follows within
  /// 200 ms of that, it closes.
  void speak(const VisemeWeights& weights, Time glide = milliseconds(10));
  /// Turns one viseme on and the one before off, at their components' own pace. It stays until the next; an
  /// empty name is none. Fails if the character has no such viseme.
  [[nodiscard]] Result<void> show_viseme(std::string_view name, float strength = 1);
  /// Likewise for several at once. The first has its way with any channel that they share. If no call
  /// follows, they turn off after `hold`.
  [[nodiscard]] Result<void> show_visemes(std::span<const ShownViseme> visemes, Time hold = Time::endless());
  /// A change fires the `speech_start` or `speech_stop` pools.
  void set_speaking(bool speaking);

  void blink();
  /// The eyes go first and the head follows. With no target, the character attends to what is straight ahead.
  void look(std::optional<GazeAngles> target);
  /// At a point in the character's own space, in which it faces +z with y up.
  void look_at(Vec3 point);

  /// Scales every "haptic.N.level" of a frame, which is then limited to 1. It starts at 1.
  void set_haptic_gain(float gain);
  /// From 0 to 1, for every Interpolated effect. With none, each has its own.
  void set_interpolant(std::optional<float> interpolant);

  /// Changes to a character that was `revised` from this one, with no jump in its expressions. Fails for any
  /// other.
  [[nodiscard]] Result<void> recast(const Character& character);

  /// `pose`, if given, is the host's own value for each of the body's first channels. It lies beneath the
  /// clips.
  void advance(Time now, Frame& frame, std::span<const float> pose = {});

  /// What the robot's screen shows, given the frame of the last `advance`. Reuse `content` to avoid
  /// allocation.
  void screen(const Frame& frame, robot::ScreenContent& content) const;

 private:
  friend struct Tick;

  float haptic_gain_ = 1;
  std::optional<float> interpolant_;
  std::unique_ptr<Acting> acting_;   // Null without a character.
  std::unique_ptr<RobotRig> robot_;  // Null on any other body.
};

/// As for players.
[[nodiscard]] Result<void> advance(std::span<Performer> crowd, Time now, Frame& frame);

/// The robot's pose in a frame of a body that begins with Vector's channels.
robot::Pose pose_of(const Frame& frame);

}  // namespace troupe
