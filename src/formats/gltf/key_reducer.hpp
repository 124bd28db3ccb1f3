#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "troupe/base/time.hpp"

namespace troupe::gltf {

/// Linear keys, as a file holds them.
struct Keys {
  std::vector<float> seconds;  ///< Strictly rising.
  std::vector<float> values;   ///< Key by key.

  bool operator==(const Keys&) const = default;
};

/// How much earlier than it should be a key at or before `time` may lie, since its time is a 32-bit float.
Time time_error(Time time);

/// Picks few samples as keys, so that the lines between them pass near every other sample. It works in one
/// pass, and remembers nothing but the keys.
class KeyReducer {
 public:
  /// `error` applies to each of `width` numbers.
  static KeyReducer for_numbers(std::size_t width, float error) { return {width, error, false}; }
  /// For unit quaternions, which are slerped.
  static KeyReducer for_rotations(float error_radians);

  /// Times must rise.
  void add(Time time, std::span<const float> values);
  [[nodiscard]] const Keys& keys() const { return keys_; }
  /// The first and last samples are always keys.
  Keys finish() &&;

 private:
  KeyReducer(std::size_t width, float error, bool rotates);

  void take(Time time, std::span<const float> values);
  /// Sets `step_`. Returns false if no one line may go so far.
  bool measure(std::span<const float> values);
  [[nodiscard]] bool can_reach(Time time) const;
  void keep_pending();

  float error_;
  bool rotates_;
  Keys keys_;
  Time anchor_time_;            // The last key's.
  Time pending_time_;           // The last sample that was taken.
  Time still_until_;            // The samples since then have all been the same.
  std::vector<float> pending_;  // Its values.
  std::vector<float> step_;     // From the last key. Between rotations it is the axis times the angle.
  // The slopes from the last key, per microsecond, that pass near enough to every sample since.
  std::vector<float> lowest_;
  std::vector<float> highest_;
};

}  // namespace troupe::gltf
