#pragma once

#include <cstddef>
#include <span>

#include "troupe/score/haptic.hpp"

namespace troupe::haptics {

/// A cell's length is a multiple of this.
inline constexpr std::size_t kernel_width = 8;

/// One wave during one cell, in which its level is a straight line.
struct Oscillator {
  Form form = Form::sine;
  float phase = 0;  ///< In cycles, from 0, as is the next.
  float step = 0;   ///< For each sample.
  float level = 0;
  float level_step = 0;
  std::size_t offset = 0;  ///< Of its motor's samples.
};

/// Adds `length` samples of each to `out`. Jumps and corners are rounded over `rounding` samples, which
/// leaves them nothing to alias or click with.
void add_oscillators(std::span<const Oscillator> oscillators, std::size_t length, std::size_t rounding,
                     float* out);

}  // namespace troupe::haptics
