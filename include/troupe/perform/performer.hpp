#pragma once

#include <cstdint>
#include <memory>

#include "troupe/player/player.hpp"
#include "troupe/robot/pose.hpp"

namespace troupe {

class RobotRig;

struct PerformerOptions {
  std::uint64_t seed = 0;
  bool idle_face = false;  ///< The robot blinks and glances about whenever no clip is playing.
};

/// A `Player` whose channels stay in range, and which, on a body that begins with Vector's channels, also
/// runs the robot's motors, sprites and idle face. It has the same clock, commands and guarantees. A copy is
/// a checkpoint.
///
/// Motors follow their clip's position, so they pause, change rate and seek with it; a seek replays the moves
/// on the way. Only layer 0 drives the treads. When its clip is replaced or stopped, the robot keeps its
/// pose, and its face too unless the clip was stopped before its end.
class Performer : private Player {
 public:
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

  void advance(Time now, Frame& frame);

  /// What the robot's screen shows, given the frame of the last `advance`. Reuse `content` to avoid
  /// allocation.
  void screen(const Frame& frame, robot::ScreenContent& content) const;

 private:
  std::unique_ptr<RobotRig> robot_;  // Null on any other body.
};

/// The robot's pose in a frame of a body that begins with Vector's channels.
robot::Pose pose_of(const Frame& frame);

}  // namespace troupe
