#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "haptics/rates.hpp"
#include "troupe/haptics/synthesiser.hpp"

namespace troupe::haptics {

Result<ActuatorModel> ActuatorModel::create(const Device& device, int rate_hz) {
  return validate(device, rate_hz).map([&] {
    ActuatorModel model;
    for (const Actuator& actuator : device.actuators) model.motors_.push_back({actuator});
    model.sample_seconds_ = 1.0 / rate_hz;
    return model;
  });
}

void ActuatorModel::feel(std::span<float> samples) {
  for (float& sample : samples) {
    sample = static_cast<float>(motors_[next_].next(std::isfinite(sample) ? sample : 0, sample_seconds_));
    next_ = (next_ + 1) % motors_.size();
  }
}

double ActuatorModel::Motor::next(double drive, double seconds) {
  constexpr double still = 1e-9;  // Smaller numbers are slow to compute with.
  if (actuator.kind == Actuator::Kind::erm) {
    // The weight's speed lags behind the drive, and its force grows with the square of that speed.
    if (drive >= 0 && drive < actuator.stall) drive = 0;
    const Time lag = drive >= 0 && drive < speed ? actuator.coast : actuator.rise;
    speed += (drive - speed) * seconds / lag.seconds();
    if (speed < still) speed = 0;
    position += speed * actuator.high_hz * seconds;
    position -= std::floor(position);
    return speed * speed * maths::sin(2 * maths::pi * position);
  }
  // A mass on a damped spring, by the trapezoid rule. Its speed is over its resonance in radians a second.
  const double half_step = maths::pi * actuator.resonance_hz * seconds;
  const double acceleration = (drive - (1 / actuator.q + half_step) * speed - position) /
                              (1 + half_step / actuator.q + half_step * half_step);
  const double middle_speed = speed + half_step * acceleration;
  speed += 2 * half_step * acceleration;
  position += 2 * half_step * middle_speed;
  if (std::abs(speed) + std::abs(position) < still) speed = position = 0;
  return acceleration / std::max(1.0, actuator.q);
}

}  // namespace troupe::haptics
