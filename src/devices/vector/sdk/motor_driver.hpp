#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "devices/vector/course.hpp"
#include "devices/vector/sdk/session.hpp"

namespace troupe::devices::vector {

/// Makes each move of the head, or of the lift, take over from the one before.
///
/// The robot refuses a move while another holds the motor's track, so that one is cancelled first. It may
/// also give one move's reply to another, so no reply is more than a hint.
class MotorDriver {
 public:
  MotorDriver(Session& session, Motor motor) : session_(session), motor_(motor) {}

  void start(const Stroke& stroke);

  /// Cancels what may be running, and starts nothing more.
  void halt();

  [[nodiscard]] bool is_idle() const { return !is_wanted_ && cancels_ == 0 && moves_ == 0; }

  /// How many strokes were given up because the robot kept the track locked.
  [[nodiscard]] std::int64_t refused() const { return refused_; }

 private:
  void proceed();
  void cancel_holders();
  void allow_for_replies();
  void send();
  void hear(std::uint32_t tag, sdk::MoveResult result);

  Session& session_;
  Motor motor_;
  Stroke stroke_;
  bool is_wanted_ = false;  // `stroke_` is yet to be sent.
  int tries_left_ = 0;
  std::vector<std::uint32_t> holders_;  // The tags of moves that may hold the track.
  std::deque<std::uint32_t> recent_;
  int cancels_ = 0;  // Calls that are yet to be answered, as are the next.
  int moves_ = 0;
  bool awaits_replies_ = false;
  std::int64_t refused_ = 0;
};

}  // namespace troupe::devices::vector
