#pragma once

#include <cstdint>

#include "troupe/base/random.hpp"
#include "troupe/base/time.hpp"
#include "troupe/robot/face.hpp"

namespace troupe::robot {

/// The blinks and darts that keep the face alive between clips. One value covers one idle spell.
class IdleFace {
 public:
  static constexpr Time delay = milliseconds(500);    ///< After the last clip.
  static constexpr Time fade_out = milliseconds(99);  ///< When the next one starts.

  IdleFace(Time start, Random random);

  [[nodiscard]] Time start() const { return start_; }

  /// Times must not run backwards.
  void advance(Time now);

  /// `face` with this much of the idle motion, 0..1, as of the last `advance`.
  [[nodiscard]] Face applied_to(Face face, float weight) const;

 private:
  struct Point {
    float x = 0;
    float y = 0;
  };

  [[nodiscard]] bool is_blinking(Time time) const;
  void apply_blink(Face& face, float weight) const;
  void apply_dart(Face& face, float weight) const;

  Random random_;
  Time start_;
  Time now_;
  std::uint64_t steps_ = 0;  // Counts blinks and darts, to name their draws.
  Time next_blink_;
  Time next_dart_;
  Time blink_ = Time::endless();  // When the last began, as for the dart. Endless before the first.
  Time dart_ = Time::endless();
  Point from_;
  Point target_;
};

}  // namespace troupe::robot
