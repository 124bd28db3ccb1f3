#include "troupe/robot/hardware.hpp"

#include "base/maths.hpp"

namespace troupe::robot {

double lift_angle(double height_mm) {
  return maths::asin((height_mm - lift_shoulder_height_mm) / lift_arm_mm);
}

double lift_height_mm(double angle) {
  return lift_shoulder_height_mm + lift_arm_mm * maths::sin(angle);
}

}  // namespace troupe::robot
