#include "formats/gltf/key_reducer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/rotation.hpp"

namespace troupe::gltf {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

// Well short of a half turn, where a player could go round the other way.
constexpr double widest_turn = maths::radians(120);

// Rounded down, so that a jump has been made by the time at which it is due.
float seconds_of(Time time) {
  const auto nearest = static_cast<float>(time.seconds());
  return static_cast<double>(nearest) > time.seconds() ? std::nextafter(nearest, 0.0F) : nearest;
}

}  // namespace

Time time_error(Time time) {
  const float seconds = seconds_of(time);
  const double gap_us = static_cast<double>(std::nextafter(seconds, infinity) - seconds) * 1e6;
  return {static_cast<std::int64_t>(std::ceil(2 * gap_us))};
}

KeyReducer::KeyReducer(std::size_t width, float error, bool rotates)
    : error_(error),
      rotates_(rotates),
      pending_(width),
      step_(rotates ? 3 : width),
      lowest_(step_.size()),
      highest_(step_.size()) {}

// A slerp is a straight line in steps from its start, and rotations are no further apart than their steps.
KeyReducer KeyReducer::for_rotations(float error_radians) {
  return {4, error_radians / std::sqrt(3.0F), true};
}

void KeyReducer::add(Time time, std::span<const float> values) {
  if (keys_.seconds.empty()) {
    pending_time_ = time;
    std::copy(values.begin(), values.end(), pending_.begin());
    keep_pending();
  } else if (!std::equal(values.begin(), values.end(), pending_.begin())) {
    if (still_until_ > pending_time_) take(still_until_, pending_);
    take(time, values);
    std::copy(values.begin(), values.end(), pending_.begin());
  }
  still_until_ = time;
}

Keys KeyReducer::finish() && {
  if (still_until_ > pending_time_) take(still_until_, pending_);
  if (pending_time_ > anchor_time_) keep_pending();
  return std::move(keys_);
}

void KeyReducer::take(Time time, std::span<const float> values) {
  const bool reached = measure(values) && can_reach(time);
  if (!reached && pending_time_ > anchor_time_) {
    keep_pending();
    measure(values);
  }
  const float per_us = 1 / static_cast<float>((time - anchor_time_).us);
  for (std::size_t i = 0; i < step_.size(); ++i) {
    lowest_[i] = std::max(lowest_[i], (step_[i] - error_) * per_us);
    highest_[i] = std::min(highest_[i], (step_[i] + error_) * per_us);
  }
  pending_time_ = time;
}

bool KeyReducer::measure(std::span<const float> values) {
  const float* anchor = &keys_.values[keys_.values.size() - values.size()];
  if (!rotates_) {
    for (std::size_t i = 0; i < step_.size(); ++i) step_[i] = values[i] - anchor[i];
    return true;
  }
  const Quaternion step = aligned(inverse(load_rotation(anchor)) * load_rotation(values.data()), {});
  const Vec3 axis{step.x, step.y, step.z};
  const float sine = length(axis);
  const double angle = 2 * maths::atan2(sine, step.w);
  const float scale = sine > 0 ? static_cast<float>(angle) / sine : 0;
  step_ = {axis.x * scale, axis.y * scale, axis.z * scale};
  return angle <= widest_turn;
}

bool KeyReducer::can_reach(Time time) const {
  const float per_us = 1 / static_cast<float>((time - anchor_time_).us);
  for (std::size_t i = 0; i < step_.size(); ++i) {
    const float slope = step_[i] * per_us;
    if (slope < lowest_[i] || slope > highest_[i]) return false;
  }
  return true;
}

void KeyReducer::keep_pending() {
  std::vector<float>& times = keys_.seconds;
  std::vector<float>& values = keys_.values;
  const float seconds = seconds_of(pending_time_);
  if (!times.empty() && times.back() == seconds) {
    // The two ends of a jump may round to one time. Of more than two, the first and last are kept.
    const float earlier = std::nextafter(seconds, 0.0F);
    if (times.size() == 1 || times[times.size() - 2] < earlier) {
      times.back() = earlier;
    } else {
      times.pop_back();
      values.resize(values.size() - pending_.size());
    }
  }
  times.push_back(seconds);
  values.insert(values.end(), pending_.begin(), pending_.end());
  if (rotates_ && times.size() > 1) {
    float* last = &values[values.size() - 4];
    store_rotation(aligned(load_rotation(last), load_rotation(last - 4)), last);
  }
  anchor_time_ = pending_time_;
  std::fill(lowest_.begin(), lowest_.end(), -infinity);
  std::fill(highest_.begin(), highest_.end(), infinity);
}

}  // namespace troupe::gltf
