#pragma once

#include "troupe/score/score.hpp"

// For targets that play straight through. Each wait becomes a plain event.

namespace troupe {

inline void remove_waits(Signals& signals) {
  for (Signal& signal : signals.items) signal.waits = false;
}

inline void remove_waits(Score& score) {
  for (Timeline& timeline : score.timelines) {
    for (Track& track : timeline.tracks) {
      if (auto* signals = std::get_if<Signals>(&track.content)) remove_waits(*signals);
    }
  }
}

}  // namespace troupe
