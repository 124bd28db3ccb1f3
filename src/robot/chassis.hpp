#pragma once

#include <limits>

#include "troupe/robot/pose.hpp"
#include "troupe/score/score.hpp"

namespace troupe::robot {

/// Whether it turns on the spot, so that its speed is in degrees per second.
bool is_spin(const Drive& drive);

/// The treads and the robot's place on the floor, with no slip. Each command starts a motion that is
/// closed-form in time, and replaces the one before. Times must not run backwards.
class Chassis {
 public:
  void drive(Time now, const Drive& drive, Profile profile);
  void record_heading(Time now) { recorded_deg_ = pose_at(now).heading_deg; }
  void turn(Time now, const Turn& turn, Profile profile);
  void halt(Time now) { begin(now, {}); }

  /// As it stands at `now`, for a clip whose clock starts again from zero.
  [[nodiscard]] Chassis parked_at(Time now) const;

  [[nodiscard]] FloorPose pose_at(Time now) const;

 private:
  /// A steady forward speed, and a rate of turn that ramps, holds, and brakes to nothing. In seconds and
  /// degrees.
  struct Motion {
    double speed_mm = 0;
    double first_rate = 0;
    double steady_rate = 0;
    double ramp_s = 0;
    double steady_s = 0;
    double brake_s = 0;
    double cut_s = std::numeric_limits<double>::infinity();    ///< It stops dead at this time...
    double cut_deg = std::numeric_limits<double>::infinity();  ///< ...or once it has turned this far.

    [[nodiscard]] double length_s() const { return ramp_s + steady_s + brake_s; }
    [[nodiscard]] double angle_at(double elapsed_s) const;
    [[nodiscard]] double rate_at(double elapsed_s) const;
  };

  void begin(Time now, const Motion& motion);
  void spin(Time now, double rate, Time duration, Profile profile);

  FloorPose origin_;
  Time start_;
  Motion motion_;
  double recorded_deg_ = 0;
};

}  // namespace troupe::robot
