#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "troupe/base/time.hpp"

namespace troupe::test {

inline constexpr const char* robot_name = "Vector-A1B2";
inline constexpr const char* robot_token = "c2VjcmV0+dG9rZW4/Zm9y==";

/// A self-signed certificate with its name as the subject alone, as a robot's has.
struct Identity {
  std::string certificate;
  std::string key;
};
Identity make_identity(const std::string& name);
const Identity& robot_identity();

/// What a robot has been sent, and how it stands.
struct RobotState {
  struct Move {
    Time time;
    float target = 0;  ///< Radians for the head, and millimetres for the lift.
    float duration_s = 0;
  };
  struct Drive {
    Time time;
    float left = 0;
    float right = 0;
  };
  struct Picture {
    Time time;
    std::string bytes;
  };

  std::vector<Move> head_moves;
  std::vector<Move> lift_moves;
  std::vector<Drive> drives;
  std::vector<Picture> pictures;
  std::vector<std::int16_t> sound;
  int sound_rate_hz = 0;
  std::optional<Time> sound_start;
  /// What happened to control, the sound and the motors as a whole: "granted", "stopped" and so on.
  std::vector<std::string> story;
  /// Each rule that was broken, whether or not a real robot would say so.
  std::vector<std::string> faults;
  int locked_moves = 0;

  double head_deg = 0;
  double lift_mm = 0;
  double left_mm = 0;
  double right_mm = 0;
  bool is_moving = false;

  std::int64_t messages = 0;
  std::int64_t waiting_calls = 0;  ///< Those that only time, or the client, will end.
};

/// A Vector's SDK on loopback: gRPC over TLS, with the robot's limits and traps, and simulated motors.
class RobotSdk {
 public:
  struct Quirks {
    bool grants_control = true;
    bool knows_protocol = true;
    bool plays_sound = true;
    int locked_moves = 0;  ///< So many are refused first.
    Time reply_delay;      ///< From a move's end to its reply.
    Time picture_delay;    ///< To take each picture in.
    std::string failing;   ///< A method that fails, with the token in its message.
  };

  /// With no `clock`, it keeps real time. Before a clock's zero, moves take none.
  explicit RobotSdk(const Quirks& quirks, std::function<Time()> clock = {});
  ~RobotSdk();

  [[nodiscard]] int port() const;
  [[nodiscard]] RobotState state() const;

  /// Throws if it does not come true in a generous time.
  void wait_until(const std::function<bool(const RobotState&)>& is_true) const;

  void take_back_control();
  /// Takes in and answers nothing more, like a robot that has left the Wi-Fi.
  void hang();
  void switch_off();

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace troupe::test
