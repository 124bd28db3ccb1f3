#pragma once

#include <array>
#include <deque>
#include <numbers>
#include <set>

#include "robot/joint.hpp"
#include "robot_sdk.hpp"

namespace troupe::test {

inline constexpr double degree = std::numbers::pi / 180;

/// What a robot does with the SDK's messages, apart from the network and threads.
class RobotFirmware {
 public:
  /// One call, from the robot's side.
  struct Call {
    std::string method;
    std::deque<std::string> replies;
    bool is_over = false;
    std::string refusal;  ///< Why its argument is invalid.
  };

  explicit RobotFirmware(RobotSdk::Quirks quirks);

  /// The time never goes back.
  void run_until(Time now);

  void open(Call& call);
  void receive(Call& call, const std::string& message);
  /// The client has sent its last message.
  static void end_of_requests(Call& call);
  void close(Call& call);

  void take_back_control();

  [[nodiscard]] const RobotState& state() const { return state_; }

 private:
  class Fields;
  struct Motor {
    std::string method;
    robot::Joint joint;
    std::uint64_t tag = 0;  // Of the move that holds its track.
    Time end;
    std::deque<std::pair<Time, std::uint32_t>> results;  // By when they are sent.
  };

  void answer(Call& call, const Fields& request);
  void control(Call& call, const Fields& request);
  void move(Call& call, Motor& motor, const Fields& request);
  void end_move(Motor& motor, std::uint32_t result);
  void drive(const Fields& request);
  void show(const Fields& request);
  void sound(Call& call, const Fields& request);
  void add_sound(Call& call, const Fields& chunk);
  [[nodiscard]] std::int64_t samples_played() const;
  bool expect(bool is_kept, const std::string& rule);
  void tell_all(const std::string& method, const std::string& reply, bool is_last);

  RobotSdk::Quirks quirks_;
  RobotState state_;
  Time now_ = milliseconds(-1000);
  std::set<Call*> calls_;
  std::array<Motor, 2> motors_;
  std::set<std::uint64_t> used_tags_;
  RobotState::Drive wheels_;
  bool is_controlled_ = false;
  bool is_sound_complete_ = false;
};

}  // namespace troupe::test
