#include "robot/motors.hpp"

#include <algorithm>

#include "score/visit.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::robot {
namespace {

double drawn_target(const Move& move, Random random) {
  constexpr double widest = 1e6;
  const auto spread = static_cast<std::int64_t>(std::min(move.variability, widest));
  return move.target + static_cast<double>(random.at(0).integer(-spread, spread));
}

/// The firmware always ramps for a tenth of a move. In the full profile, variability reaches the ramp too.
double drawn_ramp(const Move& move, Profile profile, Random random) {
  return profile == Profile::full && move.variability > 0 ? random.at(1).between(0.05, 0.3) : 0.1;
}

}  // namespace

Motors::Motors(double head_deg, double lift_mm, const Chassis& chassis)
    : head_(head_deg), lift_(lift_angle(lift_mm)), chassis_(chassis) {}

void Motors::command(Time now, const Cue& cue, Profile profile, Parts locks, Random random) {
  if (const auto* order = std::get_if<MotorMove>(&cue)) {
    const double target = drawn_target(order->move, random);
    const double ramp = drawn_ramp(order->move, profile, random);
    if (order->motor == Motor::head && (locks & part::head) == 0) {
      head_.move(now, std::clamp(target, head_min_deg, head_max_deg), order->move.duration, ramp);
    } else if (order->motor == Motor::lift && (locks & part::lift) == 0) {
      lift_.move(now, lift_angle(std::clamp(target, lift_min_mm, lift_max_mm)), order->move.duration, ramp);
    }
  } else if ((locks & part::treads) == 0) {
    std::visit(Overloaded{[&](const Drive& drive) { chassis_.drive(now, drive, profile); },
                          [&](const HeadingRecord&) { chassis_.record_heading(now); },
                          [&](const Turn& turn) { chassis_.turn(now, turn, profile); },
                          [](const auto& /*not_for_a_motor*/) {}},
               cue);
  }
}

void Motors::halt(Time now, Parts parts) {
  if ((parts & part::head) != 0) head_.halt(now);
  if ((parts & part::lift) != 0) lift_.halt(now);
  if ((parts & part::treads) != 0) chassis_.halt(now);
}

double Motors::head_deg(Time now) const {
  return std::clamp(head_.angle_at(now), head_min_deg, head_max_deg);
}

double Motors::lift_mm(Time now) const {
  return std::clamp(lift_height_mm(lift_.angle_at(now)), lift_min_mm, lift_max_mm);
}

}  // namespace troupe::robot
