#pragma once

#include "troupe/base/time.hpp"

namespace troupe::robot {

/// The head or the lift, as its motor controller plans it: speed up, run steadily, brake to rest.
class Joint {
 public:
  explicit Joint(double angle = 0) : from_(angle), target_(angle) {}

  /// Takes over from the position and speed planned for `now`. `ramp` is the part of the duration spent on
  /// speeding up, and again on braking; it is above 0 and at most a half.
  void move(Time now, double target, Time duration, double ramp);

  void halt(Time now) { *this = Joint(angle_at(now)); }

  /// `now` must not be before the last command.
  [[nodiscard]] double angle_at(Time now) const { return state_at(now).angle; }

 private:
  struct State {
    double angle;
    double speed;
  };
  [[nodiscard]] State state_at(Time now) const;

  Time start_;
  Time duration_;
  double ramp_s_ = 0;
  double from_;
  double target_;
  double first_speed_ = 0;
  double steady_speed_ = 0;
};

}  // namespace troupe::robot
