#pragma once

#include <optional>
#include <vector>

#include "perform/motor_replay.hpp"
#include "player/frame_writer.hpp"
#include "robot/idle_face.hpp"
#include "troupe/robot/pose.hpp"

namespace troupe {

/// What a performer keeps for a body that begins with Vector's channels: the pose that earlier clips left
/// behind, the motors under the present ones, and the idle face.
class RobotRig {
 public:
  RobotRig(const Body& body, bool idles);

  [[nodiscard]] static bool suits(const Body& body);

  /// Catches up with the player, as it must before and after anything but the passing of time changes that.
  void follow(const PlayerState& state);

  /// The channels that the layers up to `layer` make now.
  [[nodiscard]] std::vector<Block> pose_up_to(int layer, const PlayerState& state);

  /// Makes `pose` what lies beneath every layer, and stops the treads. `keeps_face` is false for the resting
  /// face. It comes in over `fade`, as the clips that made it go out, so that they never count twice.
  void settle(const std::vector<Block>& pose, bool keeps_face, Ramp fade);

  /// Gives motors to the clip that has just started on `layer`. They set off from `pose`.
  void start(int layer, const std::vector<Block>& pose, const PlayerState& state);

  /// Stops these motors of the layer's clip. Call it before they are locked.
  void halt(int layer, Parts parts, const PlayerState& state);

  /// Makes room for a body that begins with the one before.
  void extend(const Body& body);

  /// Catches up, and fills `channels` with what earlier clips left behind.
  void lay_base(const PlayerState& state, Block* channels);
  /// Then plays the motors, the layers and the idle face over them.
  void mix(const PlayerState& state, Block* channels, Block* scratch) const;

  /// Sets all of `content` but the face.
  void describe_screen(const PlayerState& state, robot::ScreenContent& content) const;

 private:
  void mix_base(Time now, Block* channels) const;
  void mix_layers(const PlayerState& state, int top_layer, Block* channels, Block* scratch) const;
  void mix_motors(const PlayerState& state, std::size_t first, std::size_t end, float* channels) const;
  void follow_idle_face(const PlayerState& state);

  std::vector<Block> base_;
  std::vector<Block> old_base_;
  Ramp base_fade_;
  robot::Chassis parked_;
  std::optional<MotorReplay> ground_;  // Layer 0's, which alone drives the treads.
  std::vector<MotorReplay> upper_;
  Profile profile_ = Profile::full;  // Of the last clip on layer 0.
  bool idles_;
  std::optional<robot::IdleFace> idle_face_;
  Time idle_until_ = Time::endless();  // When a clip interrupted it.
};

}  // namespace troupe
