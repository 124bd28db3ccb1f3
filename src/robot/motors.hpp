#pragma once

#include "player/clip_data.hpp"
#include "robot/chassis.hpp"
#include "robot/joint.hpp"
#include "troupe/base/random.hpp"

namespace troupe::robot {

/// The head, the lift and the treads, on a clip's clock.
class Motors {
 public:
  Motors(double head_deg, double lift_mm, const Chassis& chassis);

  /// Obeys `cue` if it is for a motor that is not locked.
  void command(Time now, const Cue& cue, Profile profile, Parts locks, Random random);
  void halt(Time now, Parts parts);

  [[nodiscard]] double head_deg(Time now) const;
  [[nodiscard]] double lift_mm(Time now) const;
  [[nodiscard]] const Chassis& chassis() const { return chassis_; }

 private:
  Joint head_;  // In degrees.
  Joint lift_;  // Planned by the angle of its arms, in radians, and not by height.
  Chassis chassis_;
};

}  // namespace troupe::robot
