#pragma once

#include <algorithm>
#include <iterator>

#include "troupe.h"
#include "troupe/speech/mouth.hpp"

namespace troupe::c {

static_assert(TROUPE_VISEME_COUNT == viseme_names.size() && TROUPE_MOUTH_US == MouthFrame::length.us);
static_assert(sizeof(troupe_mouth) == 88);

inline troupe_mouth mouth_of(const MouthFrame& frame) {
  troupe_mouth mouth{frame.time.us, {}, frame.level, frame.emphasis, frame.viseme, frame.speaking ? 1 : 0, 0};
  std::copy(frame.weights.begin(), frame.weights.end(), std::begin(mouth.weights));
  return mouth;
}

/// A performer has no use for its `viseme`.
inline MouthFrame frame_of(const troupe_mouth& mouth, Time time) {
  MouthFrame frame{
      .time = time, .speaking = mouth.speaking != 0, .level = mouth.level, .emphasis = mouth.emphasis};
  std::copy(std::begin(mouth.weights), std::end(mouth.weights), frame.weights.begin());
  return frame;
}

}  // namespace troupe::c
