#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "troupe/score/items.hpp"

// The effects that are felt. Levels and magnitudes run from 0 to 1, the actuator's strongest. Sharpness runs
// from 0, a dull rumble, to 1, a crisp buzz.

namespace troupe::haptics {

inline constexpr int actuator_count = 16;
inline constexpr Time latest_start = milliseconds(900'000);  ///< Of a launch, in its own timeline.
/// A period outside these is clamped at bake.
inline constexpr Time shortest_period = milliseconds(2);
inline constexpr Time longest_period = milliseconds(10'000);
/// About 170 Hz, where skin and phones do best.
inline constexpr double usual_sharpness = 0.7;

enum class Form { square, triangle, sine, sawtooth_up, sawtooth_down };

/// How a motor that is slow to start and stop is driven.
enum class Style {
  smooth,  ///< Plainly.
  strong,  ///< With overdrive while it speeds up.
  sharp,   ///< With overdrive, and braking while it slows down.
};

/// Both ramps lie inside the duration. Their levels are absolute, so a magnitude does not scale them.
struct Envelope {
  Time attack;
  double attack_level = 0;
  Time fade;  ///< It takes what the attack leaves. An endless effect never fades.
  double fade_level = 0;

  bool operator==(const Envelope&) const = default;
};

/// A wave if its period is short, and a train of pulses if it is long.
struct Periodic {
  Time duration = milliseconds(1000);  ///< May be endless, as may the next two kinds'.
  Time period = milliseconds(100);
  Form form = Form::square;
  Style style = Style::strong;
  Envelope envelope;

  bool operator==(const Periodic&) const = default;
};

/// A steady vibration, at a frequency that the device chooses for its sharpness.
struct MagSweep {
  Time duration = milliseconds(1000);
  double sharpness = usual_sharpness;
  Style style = Style::strong;
  Envelope envelope;

  bool operator==(const MagSweep&) const = default;
};

/// A blend of the two frames on either side of an interpolant, which the host may change as it plays.
struct Interpolated {
  struct Frame {
    double at = 0;  ///< From 0 to 1.
    double magnitude = 1;
    std::optional<Time> period;  ///< With one it is a Periodic, and without one a MagSweep.
    Envelope envelope;
    Extras extras;

    bool operator==(const Frame&) const = default;
  };

  std::vector<Frame> frames;  ///< One or more.
  double interpolant = 0;     ///< Until the host sets one.
  Time duration = milliseconds(1000);
  Form form = Form::square;
  Style style = Style::strong;

  bool operator==(const Interpolated&) const = default;
};

/// A recorded drive signal.
struct Waveform {
  std::string path;    ///< The WAV file that the samples come from, relative to the score. May be empty.
  int rate_hz = 8000;  ///< Of the samples, from 1 to 65,535.
  int bits = 16;       ///< 8 or 16: what a file's samples are rounded to as they are read.
  std::vector<std::int16_t> samples;

  bool operator==(const Waveform&) const = default;
};

/// One tap. It lasts from 36 ms, if it is dull, to 18 ms.
struct Transient {
  double sharpness = usual_sharpness;

  bool operator==(const Transient&) const = default;
};

/// Amplitude and sharpness as straight lines between points, with transients on top. Two points at one time
/// make a step. It is silent outside its amplitude's points.
struct Contour {
  struct Point {
    Time time;
    double value = 0;

    bool operator==(const Point&) const = default;
  };
  /// Each cuts short the one before.
  struct Tap {
    Time time;
    double amplitude = 1;
    double sharpness = usual_sharpness;
    Extras extras;

    bool operator==(const Tap&) const = default;
  };

  std::vector<Point> amplitude;
  std::vector<Point> sharpness;
  std::vector<Tap> transients;

  bool operator==(const Contour&) const = default;
};

}  // namespace troupe::haptics

namespace troupe {

/// Something to feel. The effect's magnitude is the level that a Periodic or MagSweep holds between its
/// ramps, and scales the whole of any other kind.
struct Haptic {
  using Kind = std::variant<haptics::Periodic, haptics::MagSweep, haptics::Interpolated, haptics::Waveform,
                            haptics::Transient, haptics::Contour>;

  Kind kind;
  int actuator = 0;  ///< Below `haptics::actuator_count`. It holds in every timeline.

  bool operator==(const Haptic&) const = default;
};

}  // namespace troupe
