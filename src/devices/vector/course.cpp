#include "devices/vector/course.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "robot/joint.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::devices::vector {
namespace {

constexpr Time horizon = robot::tick * 120;

/// How far a stroke may stray between its ends. The robot counts itself in position within twice this.
constexpr double tolerance_deg = 1;
constexpr double least_stroke_deg = 0.01;
constexpr double least_change_mm_per_s = 0.25;

/// The part of a stroke that the robot spends on speeding up, and again on braking.
constexpr double ramp = 0.1;

/// With no look-ahead, a stroke on every tick would be cancelled before the motor had got going.
constexpr Time live_stroke = robot::tick * 3;

bool differ(float old_speed, float new_speed) {
  return std::abs(new_speed - old_speed) > least_change_mm_per_s || (new_speed == 0) != (old_speed == 0);
}

}  // namespace

Course::Course(const Programme& programme)
    : programme_(programme), scout_(programme.is_live ? nullptr : programme.begin()) {}

Commands Course::take_position(Time duration) {
  Waypoint first{.lift_deg = maths::degrees(robot::lift_angle(robot::lift_min_mm))};
  if (scout_) {
    look_ahead({});
    first = ahead_.front();
  }
  head_.target_deg = first.head_deg;
  lift_.target_deg = first.lift_deg;
  return {Stroke{first.head_deg, duration}, Stroke{first.lift_deg, duration}};
}

Commands Course::at(const Moment& moment) {
  if (scout_) {
    look_ahead(moment.time);
  } else {
    look_back(moment);
  }
  return {next_stroke(head_), next_stroke(lift_), next_speeds()};
}

Course::Waypoint Course::waypoint_of(Time time, const Moment& moment) {
  const robot::Pose pose = pose_of(moment.frame);
  return {time,
          pose.head_deg,
          maths::degrees(robot::lift_angle(pose.lift_mm)),
          pose.floor.left_tread_mm,
          pose.floor.right_tread_mm,
          moment.cuts};
}

void Course::look_ahead(Time now) {
  while (!ahead_.empty() && ahead_.front().time < now) ahead_.pop_front();
  while (ahead_.empty() || ahead_.back().time < std::min(now + horizon, programme_.length)) {
    const Time time = ahead_.empty() ? now : std::min(ahead_.back().time + robot::tick, programme_.length);
    ahead_.push_back(waypoint_of(time, scout_->at(time)));
  }
}

/// What has just happened stands in for what is about to, so the motors run a tick behind.
void Course::look_back(const Moment& moment) {
  const Waypoint present = waypoint_of(moment.time + robot::tick, moment);
  Waypoint past = ahead_.empty() ? present : ahead_.back();
  past.time = ahead_.empty() ? moment.time : past.time;
  ahead_ = {past, present};
  if (moment.time == programme_.length) ahead_.pop_front();
}

std::optional<Stroke> Course::next_stroke(Axis& axis) {
  const Time now = ahead_.front().time;
  if (now < axis.busy_until) return std::nullopt;

  // The longest stroke that will do, and that ends by the time the motor next rests or turns back.
  const auto step = [&](std::size_t from) { return ahead_[from + 1].*axis.angle - ahead_[from].*axis.angle; };
  std::size_t last = 0;
  while (last + 1 < ahead_.size() && step(last) * step(0) > 0) ++last;
  while (last > 1 && !one_stroke_covers(axis, last)) --last;

  const Stroke stroke{ahead_[last].*axis.angle,
                      std::max(ahead_[last].time - now, scout_ ? robot::tick : live_stroke)};
  if (std::abs(stroke.angle_deg - axis.target_deg) < least_stroke_deg) return std::nullopt;
  axis.target_deg = stroke.angle_deg;
  axis.busy_until = now + stroke.duration;
  return stroke;
}

bool Course::one_stroke_covers(const Axis& axis, std::size_t last) const {
  const Waypoint& start = ahead_.front();
  robot::Joint joint(start.*axis.angle);
  joint.move(start.time, ahead_[last].*axis.angle, ahead_[last].time - start.time, ramp);
  return std::all_of(ahead_.begin(), ahead_.begin() + std::ptrdiff_t(last), [&](const Waypoint& point) {
    return std::abs(joint.angle_at(point.time) - point.*axis.angle) <= tolerance_deg;
  });
}

std::optional<WheelSpeeds> Course::next_speeds() {
  WheelSpeeds speeds;
  const auto is_unbroken = [&](std::size_t from) {
    return from + 1 < ahead_.size() && ahead_[from + 1].time > ahead_[from].time &&
           ahead_[from + 1].cuts == ahead_[from].cuts;
  };
  // The distance across a cut is not driven, so the next tick's speeds stand in.
  if (const std::size_t from = is_unbroken(0) ? 0 : 1; is_unbroken(from)) {
    const Waypoint& start = ahead_[from];
    const Waypoint& end = ahead_[from + 1];
    const double left = (end.left_mm - start.left_mm) / (end.time - start.time).seconds();
    const double right = (end.right_mm - start.right_mm) / (end.time - start.time).seconds();
    // Both give way alike, so that a curve keeps its radius.
    const double fastest = std::max({std::abs(left), std::abs(right), robot::max_speed_mm_per_s});
    const double share = robot::max_speed_mm_per_s / fastest;
    was_slowed_ = was_slowed_ || share < 0.99;
    speeds = {static_cast<float>(left * share), static_cast<float>(right * share)};
  }
  if (!differ(speeds_.left_mm_per_s, speeds.left_mm_per_s) &&
      !differ(speeds_.right_mm_per_s, speeds.right_mm_per_s))
    return std::nullopt;
  return speeds_ = speeds;
}

}  // namespace troupe::devices::vector
