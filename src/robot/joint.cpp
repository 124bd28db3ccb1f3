#include "robot/joint.hpp"

namespace troupe::robot {

void Joint::move(Time now, double target, Time duration, double ramp) {
  const State present = state_at(now);
  start_ = now;
  duration_ = duration;
  from_ = present.angle;
  target_ = target;
  if (duration == Time{}) return;

  ramp_s_ = ramp * duration.seconds();
  const double distance = target - from_;
  const double coasting = present.speed * ramp_s_ / 2;
  // A joint that would coast past its target brakes at once instead.
  const bool overshoots = distance * (distance - coasting) <= 0;
  first_speed_ = overshoots ? 0 : present.speed;
  steady_speed_ = (distance - (overshoots ? 0 : coasting)) / (duration.seconds() - ramp_s_);
}

Joint::State Joint::state_at(Time now) const {
  if (now - start_ >= duration_) return {target_, 0};
  const double elapsed = (now - start_).seconds();
  const double left = duration_.seconds() - elapsed;
  if (elapsed < ramp_s_) {
    const double speed = first_speed_ + (steady_speed_ - first_speed_) * elapsed / ramp_s_;
    return {from_ + (first_speed_ + speed) / 2 * elapsed, speed};
  }
  if (left < ramp_s_) {
    const double speed = steady_speed_ * left / ramp_s_;
    return {target_ - speed / 2 * left, speed};
  }
  return {target_ - steady_speed_ * (left - ramp_s_ / 2), steady_speed_};
}

}  // namespace troupe::robot
