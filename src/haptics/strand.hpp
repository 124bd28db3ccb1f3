#pragma once

#include <array>
#include <optional>

#include "player/clip_data.hpp"

// What one launch of a haptic effect is doing at one moment. It is closed-form, and the same on every device.

namespace troupe::haptics {

/// A wave with a longer period is felt as separate pulses.
inline constexpr Time longest_wave = milliseconds(25);

/// One thing that is felt.
struct Strand {
  enum class Kind { steady, wave, tap, samples };

  Kind kind = Kind::steady;
  float level = 0;  ///< Of its envelope, before any pulses.
  float sharpness = usual_sharpness;
  Style style = Style::smooth;
  Time elapsed;  ///< Since it began. A tap's own, as is the next.
  Time remaining;
  Time period;  ///< A wave's, as are the next two.
  double hz = 0;
  Form form = Form::sine;
  const Waveform* waveform = nullptr;
  float gain = 1;  ///< For its samples.
  int actuator = 0;
  const PackedLaunch* launch = nullptr;

  /// Once its sharpness is settled: it holds for half of its length, and dies away in the other.
  void let_tap_die();

  /// What a motor that cannot follow the wave itself plays, at this part of a cycle.
  [[nodiscard]] float level_at(double phase) const;
  [[nodiscard]] float pulsed_level() const {
    return kind == Kind::wave ? level_at(fraction(elapsed % period, period)) : level;
  }
};

/// A contour has a tap as well as its steady part.
struct Strands {
  std::array<Strand, 2> items;
  std::size_t count = 0;
};

/// `haptic` must be in range, and `elapsed` within the launch.
void find_strands(const Haptic& haptic, const PackedLaunch& launch, Time elapsed,
                  std::optional<float> interpolant, Strands& strands);

/// The next time after `elapsed` at which the launch's level or sharpness jumps or turns.
Time next_corner(const Haptic& haptic, const PackedLaunch& launch, Time elapsed);

/// The two frames around `interpolant` as one.
Interpolated::Frame blend_of(const Interpolated& blend, double interpolant);

}  // namespace troupe::haptics
