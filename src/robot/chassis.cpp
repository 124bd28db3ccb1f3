#include "robot/chassis.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::robot {
namespace {

double limited(double value, double limit) {
  return std::clamp(value, -limit, limit);
}

/// In [0, 360).
double within_one_turn(double degrees) {
  const double wrapped = std::fmod(degrees, 360);
  return wrapped < 0 ? wrapped + 360 : wrapped;
}

/// The signed angle that `turn` covers, given how far its target lies counter-clockwise.
double angle_to_cover(const Turn& turn, double to_target) {
  if (turn.shortest) return within_one_turn(to_target + 180) - 180;
  const double direction = turn.speed < 0 ? -1 : 1;
  const double nearest = within_one_turn(direction * to_target);
  const double least = 180 * (turn.half_turns - 0.5);
  double angle = nearest + 360 * std::max(0.0, std::ceil((least - nearest) / 360));
  if (angle > least + 360) angle -= 360;
  return direction * angle;
}

/// Zero asks for the greatest that the robot has.
double spin_acceleration(double asked) {
  constexpr double gentlest = 1e-3;
  return asked == 0 ? max_spin_deg_per_s2 : std::clamp(std::abs(asked), gentlest, max_spin_deg_per_s2);
}

}  // namespace

bool is_spin(const Drive& drive) {
  constexpr double tightest_arc_mm = 1e-3;
  return drive.path == Drive::Path::spin ||
         (drive.path == Drive::Path::arc && std::abs(drive.radius_mm) < tightest_arc_mm);
}

double Chassis::Motion::rate_at(double elapsed_s) const {
  if (elapsed_s > std::min(cut_s, length_s()) || std::abs(angle_at(elapsed_s)) >= cut_deg) return 0;
  if (elapsed_s < ramp_s) return maths::lerp(first_rate, steady_rate, elapsed_s / ramp_s);
  const double left = length_s() - elapsed_s;
  return left < brake_s ? steady_rate * left / brake_s : steady_rate;
}

double Chassis::Motion::angle_at(double elapsed_s) const {
  elapsed_s = std::min(elapsed_s, cut_s);
  const double ramping = std::min(elapsed_s, ramp_s);
  const double braking = std::clamp(elapsed_s - ramp_s - steady_s, 0.0, brake_s);
  double angle = steady_rate * std::clamp(elapsed_s - ramp_s, 0.0, steady_s);
  if (ramping > 0) angle += ramping * maths::lerp(first_rate, steady_rate, ramping / ramp_s / 2);
  if (braking > 0) angle += braking * steady_rate * (1 - braking / brake_s / 2);
  return limited(angle, cut_deg);
}

FloorPose Chassis::pose_at(Time now) const {
  const double elapsed_s = (now - start_).seconds();
  const double turned_deg = motion_.angle_at(elapsed_s);
  const double half_turn = maths::radians(turned_deg) / 2;
  const double distance = motion_.speed_mm * std::min(elapsed_s, motion_.steady_s);
  // An arc's chord points along the heading at its middle.
  const double chord = half_turn == 0 ? distance : distance * maths::sin(half_turn) / half_turn;
  const double bearing = maths::radians(origin_.heading_deg) + half_turn;
  return {.x_mm = origin_.x_mm + chord * maths::cos(bearing),
          .y_mm = origin_.y_mm + chord * maths::sin(bearing),
          .heading_deg = origin_.heading_deg + turned_deg,
          .left_tread_mm = origin_.left_tread_mm + distance - half_turn * tread_spacing_mm,
          .right_tread_mm = origin_.right_tread_mm + distance + half_turn * tread_spacing_mm};
}

Chassis Chassis::parked_at(Time now) const {
  Chassis parked = *this;
  parked.halt(now);
  parked.start_ = {};
  return parked;
}

void Chassis::begin(Time now, const Motion& motion) {
  origin_ = pose_at(now);
  start_ = now;
  motion_ = motion;
}

void Chassis::spin(Time now, double rate, Time duration, Profile profile) {
  Motion motion{.steady_rate = limited(rate, max_spin_deg_per_s),
                .steady_s = duration.seconds(),
                .cut_s = duration.seconds()};
  if (profile == Profile::firmware) {
    constexpr double acceleration = maths::degrees(50);
    const bool was_spinning = motion_.speed_mm == 0;
    motion.first_rate = was_spinning ? motion_.rate_at((now - start_).seconds()) : 0;
    motion.ramp_s = std::abs(motion.steady_rate - motion.first_rate) / acceleration;
  }
  begin(now, motion);
}

void Chassis::drive(Time now, const Drive& drive, Profile profile) {
  if (is_spin(drive)) {
    spin(now, drive.speed, drive.duration, profile);
    return;
  }
  const double speed = limited(drive.speed, max_speed_mm_per_s);
  begin(now, {.speed_mm = speed,
              .steady_rate = drive.path == Drive::Path::arc ? maths::degrees(speed / drive.radius_mm) : 0,
              .steady_s = drive.duration.seconds()});
}

void Chassis::turn(Time now, const Turn& turn, Profile profile) {
  const double angle =
      angle_to_cover(turn, recorded_deg_ + std::fmod(turn.offset_deg, 360) - pose_at(now).heading_deg);
  const double size = std::abs(angle);
  const double tolerance = std::max(turn.tolerance_deg, 0.0);
  const bool firmware = profile == Profile::firmware;
  const double asked_rate = std::min(std::abs(turn.speed), max_spin_deg_per_s);
  constexpr double slowest = 1e-3;
  if (size <= tolerance || (firmware && asked_rate < slowest)) {
    halt(now);
    return;
  }

  const double up = spin_acceleration(turn.acceleration);
  const double down = firmware ? up : spin_acceleration(turn.deceleration);
  const double reachable = std::sqrt(2 * size * up * down / (up + down));
  const double rate = std::min(asked_rate < slowest ? max_spin_deg_per_s : asked_rate, reachable);
  Motion motion{.steady_rate = std::copysign(rate, angle), .ramp_s = rate / up, .brake_s = rate / down};
  motion.steady_s = std::max(0.0, size / rate - (motion.ramp_s + motion.brake_s) / 2);

  if (firmware) {
    motion.cut_deg = size - tolerance;
  } else if (turn.duration > Time{} && motion.length_s() > turn.duration.seconds()) {
    const double haste = motion.length_s() / turn.duration.seconds();  // To arrive in the time given.
    motion.steady_rate *= haste;
    for (double* phase : {&motion.ramp_s, &motion.steady_s, &motion.brake_s}) *phase /= haste;
  }
  begin(now, motion);
}

}  // namespace troupe::robot
