#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "player/voice.hpp"
#include "robot/motors.hpp"

namespace troupe {

/// The robot's motors under one play of one clip. They are a function of the clip's position, reached by
/// obeying its motor cues in order; going back starts again from the beginning.
class MotorReplay {
 public:
  MotorReplay(const PlayerState& state, std::size_t voice, const robot::Motors& at_start);

  /// The voice that this follows, while it lasts.
  [[nodiscard]] std::optional<std::size_t> voice_in(const PlayerState& state) const;

  /// Catches up with the voice. If that has gone, the clip is taken to have run to its end.
  void follow(const PlayerState& state);

  /// Stops these motors where they are.
  void halt(Parts parts) { motors_.halt(position_, parts); }

  [[nodiscard]] Parts moved() const { return clip_.data().moved; }
  [[nodiscard]] double head_deg() const { return motors_.head_deg(position_); }
  [[nodiscard]] double lift_mm() const { return motors_.lift_mm(position_); }
  [[nodiscard]] robot::FloorPose floor() const { return motors_.chassis().pose_at(position_); }
  [[nodiscard]] robot::Chassis parked_chassis() const { return motors_.chassis().parked_at(position_); }

 private:
  void rewind();
  void run_to(Time position, const PlayerState& state);

  Clip clip_;
  std::uint32_t serial_;
  std::int64_t loops_;
  Parts locks_;
  robot::Motors at_start_;
  robot::Motors motors_;
  Time position_;
  std::int64_t loop_ = 0;
  Time next_cue_;     // Within the loop; endless once only its end is left.
  Time treads_stop_;  // When the timeline that last drove them ends, or is cut short.
  bool finished_ = false;
};

}  // namespace troupe
