#include "formats/vector/reducers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "formats/vector/motor_path.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

constexpr double coarse_face_tolerance = 0.1;
constexpr double fine_face_tolerance = 0.004;  // About 0.1 px, as a share of half an eye's height.
constexpr double light_tolerance = 1.0 / 64;
constexpr double motor_tolerance = 1;
constexpr std::size_t longest_move_ticks = 60;  // Bounds the search, and so the time for each sample.
constexpr std::size_t opening_move_ticks = 10;

enum class Unit { degrees, pixels, ratio };

Unit unit_of(std::size_t channel) {
  if (channel < robot::channel::left_eye) {
    constexpr std::array whole_face{Unit::degrees, Unit::pixels, Unit::pixels,
                                    Unit::ratio,   Unit::ratio,  Unit::ratio};
    return whole_face[channel];
  }
  switch ((channel - robot::channel::left_eye) % robot::eye::parameter_count) {
    case robot::eye::center_x:
    case robot::eye::center_y: return Unit::pixels;
    case robot::eye::angle:
    case robot::eye::upper_lid_angle:
    case robot::eye::lower_lid_angle: return Unit::degrees;
    default: return Unit::ratio;
  }
}

Key key_of(Time time, std::span<const float> values) {
  Key key{.time = time};
  for (const float value : values) key.values.push_back(widen(value));
  return key;
}

double greatest_difference(std::span<const float> a, std::span<const float> b) {
  double greatest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) greatest = std::max<double>(greatest, std::abs(a[i] - b[i]));
  return greatest;
}

// Whether one move from `from` to the last of `path` passes close to all of it.
bool one_move_follows(Kind motor, double from, std::span<const float> path) {
  const double to = nearest_target(motor, path.back());
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    const double part = static_cast<double>(i + 1) / static_cast<double>(path.size());
    if (std::abs(position_during(motor, from, to, part) - path[i]) > motor_tolerance) return false;
  }
  return true;
}

std::size_t longest_move(Kind motor, double from, std::span<const float> path) {
  std::size_t ticks = path.size();
  while (ticks > 1 && !one_move_follows(motor, from, path.first(ticks))) --ticks;
  return ticks;
}

}  // namespace

void FaceReducer::add(Time time, std::span<const float> values) {
  Sample sample{time};
  std::copy(values.begin(), values.end(), sample.values.begin());
  if (lane_.items.empty()) return keep(sample);
  if (pending_ && !can_reach(sample)) keep(*pending_);

  const double elapsed = (time - anchor_.time).ms();
  for (std::size_t i = 0; i < slopes_.size(); ++i) {
    const double rise = static_cast<double>(sample.values[i]) - anchor_.values[i];
    const double tolerance = unit_of(i) == Unit::ratio ? fine_face_tolerance : coarse_face_tolerance;
    slopes_[i] = {std::max(slopes_[i].min, (rise - tolerance) / elapsed),
                  std::min(slopes_[i].max, (rise + tolerance) / elapsed)};
  }
  pending_ = sample;
}

bool FaceReducer::holds(std::span<const float> values) const {
  const Sample& last = pending_ ? *pending_ : anchor_;
  return !lane_.items.empty() && std::equal(values.begin(), values.end(), last.values.begin());
}

Lane FaceReducer::finish() && {
  if (pending_) keep(*pending_);
  return std::move(lane_);
}

void FaceReducer::keep(const Sample& sample) {
  lane_.items.emplace_back(key_of(sample.time, sample.values));
  anchor_ = sample;
  pending_.reset();
  slopes_.fill({std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()});
}

bool FaceReducer::can_reach(const Sample& sample) const {
  const double elapsed = (sample.time - anchor_.time).ms();
  for (std::size_t i = 0; i < slopes_.size(); ++i) {
    const double rise = static_cast<double>(sample.values[i]) - anchor_.values[i];
    // Between angles that are further apart, the robot goes round the other way.
    if (unit_of(i) == Unit::degrees && std::abs(rise) >= 180) return false;
    if (slopes_[i].excludes(rise / elapsed)) return false;
  }
  return true;
}

void LightReducer::add(Time time, std::span<const float> values) {
  const double error = greatest_difference(values, shown_);
  const bool settled = greatest_difference(values, previous_) == 0;
  std::copy(values.begin(), values.end(), previous_.begin());
  has_faded_ = has_faded_ || (is_changing_ && !settled);
  is_changing_ = !settled && !lane_.items.empty();
  if (!lane_.items.empty() && error <= (settled ? 0 : light_tolerance)) return;
  shown_ = previous_;
  lane_.items.emplace_back(key_of(time, values));
}

Lane LightReducer::finish(Time end) && {
  if (!lane_.items.empty() && shown_ != previous_ && time_of(lane_.items.back()) < end) {
    lane_.items.emplace_back(key_of(end, previous_));
  }
  for (std::size_t i = 0; i < lane_.items.size(); ++i) {
    const Time until = i + 1 < lane_.items.size() ? time_of(lane_.items[i + 1]) : end;
    *duration_of(lane_.items[i]) = std::max(robot::tick, until - time_of(lane_.items[i]));
  }
  return std::move(lane_);
}

Lane moves_through(Kind motor, std::span<const float> samples) {
  Lane lane{motor};
  double position = resting_position(motor);
  for (std::size_t now = 0; now + 1 < samples.size();) {
    // A real motor may start anywhere, so there is always a first move.
    const bool first = lane.items.empty();
    if (!first && nearest_target(motor, samples[now + 1]) == position) {
      ++now;
      continue;
    }
    const std::span<const float> ahead = samples.subspan(now + 1);
    const std::size_t reach = std::min(ahead.size(), first ? opening_move_ticks : longest_move_ticks);
    const std::size_t ticks = longest_move(motor, position, ahead.first(reach));
    position = nearest_target(motor, ahead[ticks - 1]);
    lane.items.emplace_back(Move{.time = robot::tick * static_cast<std::int64_t>(now),
                                 .duration = robot::tick * static_cast<std::int64_t>(ticks),
                                 .target = position});
    now += ticks;
  }
  return lane;
}

}  // namespace troupe::vector
