#pragma once

#include <vector>

#include "haptics/cursor.hpp"
#include "haptics/kernels.hpp"
#include "troupe/haptics/device.hpp"

namespace troupe::haptics {

/// Makes one actuator's signal, a cell at a time. It is told what sounds at the end of each cell, and draws a
/// straight line to that level from the one before, so that nothing ever jumps.
class Driver {
 public:
  /// Among a cell's samples, this driver's lie at `offset`.
  Driver(const Actuator& actuator, int rate_hz, std::size_t offset);

  /// Begins a cell of this many samples.
  void begin(std::size_t length) { length_ = length; }

  /// `start`, on the clip's clock, tells two launches of one effect apart. `speed` is the clip's.
  void add(const Strand& strand, float share, Time start, double speed);

  /// Ends the cell. What is an oscillator is appended, and the rest is added to `samples` at once.
  void finish(std::vector<Oscillator>& oscillators, float* samples);

 private:
  /// A strand that has a phase of its own.
  struct Tone {
    const PackedLaunch* launch;
    Time start;
    Form form;
    const Waveform* waveform;
    double phase;  // At the cell's start: in cycles, or in a waveform's samples.
    double step;
    float from;  // The levels at the cell's two ends.
    float to;    // It stays at 0 unless the strand is heard again.
    bool is_heard;
  };

  Tone& continued(const Strand& strand, Time start, double per_second, double speed);
  float shaped(float level);
  void play(const Tone& tone, std::vector<Oscillator>& oscillators, float* samples) const;

  Actuator actuator_;
  double sample_seconds_;
  std::size_t length_ = 0;
  std::size_t offset_;

  std::vector<Tone> tones_;
  std::size_t hint_ = 0;
  float tone_sum_ = 0;

  // Everything else shares one carrier, so that no two effects cancel.
  Mix mix_;
  Tone carrier_{.form = Form::sine};
  float strongest_ = 0;
  Style style_ = Style::smooth;  // The strongest strand's. It outlasts the strand, to brake.
  float response_ = 0;           // The level that the motor has reached.
};

}  // namespace troupe::haptics
