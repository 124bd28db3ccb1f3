#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "devices/device.hpp"

// From a performance's poses to commands for the robot's motors.

namespace troupe::devices::vector {

/// One move of the head or of the lift's arms, which the robot makes by itself.
struct Stroke {
  double angle_deg = 0;
  Time duration;
};

struct WheelSpeeds {
  float left_mm_per_s = 0;
  float right_mm_per_s = 0;

  bool operator==(const WheelSpeeds&) const = default;
};

/// What the motors are to start doing at one moment. Where it is empty, they carry on.
struct Commands {
  std::optional<Stroke> head;
  std::optional<Stroke> lift;
  std::optional<WheelSpeeds> wheels;
};

/// Looks ahead in a programme, to cover its motion with few commands. Its body must be Vector's.
class Course {
 public:
  /// It refers to `programme`.
  explicit Course(const Programme& programme);

  /// Takes the head and the lift from wherever they are to where the programme has them at its start.
  Commands take_position(Time duration);

  Commands at(const Moment& moment);

  /// Whether the programme has asked more speed of a tread than it has.
  [[nodiscard]] bool was_slowed() const { return was_slowed_; }

 private:
  struct Waypoint {
    Time time;
    double head_deg = 0;
    double lift_deg = 0;
    double left_mm = 0;
    double right_mm = 0;
    std::int64_t cuts = 0;
  };
  struct Axis {
    double Waypoint::*angle;
    double target_deg = 0;
    Time busy_until;
  };

  static Waypoint waypoint_of(Time time, const Moment& moment);
  void look_ahead(Time now);
  void look_back(const Moment& moment);
  std::optional<Stroke> next_stroke(Axis& axis);
  [[nodiscard]] bool one_stroke_covers(const Axis& axis, std::size_t last) const;
  std::optional<WheelSpeeds> next_speeds();

  const Programme& programme_;
  std::unique_ptr<Pass> scout_;  // Null if the programme is live.
  std::deque<Waypoint> ahead_;   // From the present on.
  Axis head_{&Waypoint::head_deg};
  Axis lift_{&Waypoint::lift_deg};
  WheelSpeeds speeds_;
  bool was_slowed_ = false;
};

}  // namespace troupe::devices::vector
