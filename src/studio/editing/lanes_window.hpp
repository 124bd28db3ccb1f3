#pragma once

#include <algorithm>
#include <cmath>

#include "calls/call.hpp"

namespace troupe::studio {

/// The stretch of time that a canvas shows.
class Window {
 public:
  explicit Window(const Call& call)
      : from_ms_(call.time("from_ms").ms()),
        ms_per_px_(call.number("ms_per_px")),
        width_px_(call.number("width_px")) {
    if (!(ms_per_px_ >= 1e-4 && ms_per_px_ <= 1e7 && width_px_ >= 0 && width_px_ <= widest_px))
      refuse("no canvas has this size");
  }

  [[nodiscard]] double ms_per_px() const { return ms_per_px_; }
  [[nodiscard]] double width_px() const { return width_px_; }

  /// A little beyond each side, for what is partly in sight.
  [[nodiscard]] Time first() const { return time_at(-margin_px); }
  [[nodiscard]] Time last() const { return time_at(width_px_ + margin_px); }

  [[nodiscard]] Time time_at(double x) const { return {std::llround((from_ms_ + x * ms_per_px_) * 1000)}; }
  [[nodiscard]] double exact_x_of(Time time) const { return (time.ms() - from_ms_) / ms_per_px_; }
  /// What is out of sight lies at the margin.
  [[nodiscard]] float x_of(Time time) const {
    return static_cast<float>(std::clamp(exact_x_of(time), -margin_px, width_px_ + margin_px));
  }

 private:
  static constexpr double margin_px = 24;
  static constexpr double widest_px = 65'536;

  double from_ms_;
  double ms_per_px_;
  double width_px_;
};

}  // namespace troupe::studio
