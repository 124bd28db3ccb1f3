#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "formats/vector/lane.hpp"

// From one sample a tick to as few of the robot's keys as stay close to them. Each works in one pass.

namespace troupe::vector {

/// Straight lines that pass within 0.1 of every sample in pixels and degrees, and within 0.004 in other
/// units.
class FaceReducer {
 public:
  void add(Time time, std::span<const float> values);
  [[nodiscard]] std::size_t key_count() const { return lane_.items.size(); }
  /// Whether the last sample had these values.
  [[nodiscard]] bool holds(std::span<const float> values) const;
  Lane finish() &&;

 private:
  struct Sample {
    Time time;
    std::array<float, face_channel_count> values{};
  };

  void keep(const Sample& sample);
  [[nodiscard]] bool can_reach(const Sample& sample) const;

  Lane lane_{Kind::face};
  Sample anchor_;  // The last key.
  std::optional<Sample> pending_;
  // The slopes from the anchor, per millisecond, that pass close enough to every sample since.
  std::array<Range, face_channel_count> slopes_{};
};

/// Steps that are never more than 1/64 from the samples, and are exact once a colour has settled.
class LightReducer {
 public:
  void add(Time time, std::span<const float> values);
  /// Whether a colour has changed on two ticks running, as a step would not.
  [[nodiscard]] bool has_faded() const { return has_faded_; }
  /// The last colour is held until `end`.
  Lane finish(Time end) &&;

 private:
  Lane lane_{Kind::lights};
  std::array<float, light_channel_count> shown_{};
  std::array<float, light_channel_count> previous_{};
  bool is_changing_ = false;
  bool has_faded_ = false;
};

/// Moves whose path is within 1° or 1 mm of each sample after the first, which is at time zero.
Lane moves_through(Kind motor, std::span<const float> samples);

}  // namespace troupe::vector
