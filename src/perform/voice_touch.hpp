#pragma once

#include <span>

#include "troupe/score/score.hpp"
#include "troupe/speech/level_sync.hpp"
#include "troupe/speech/mouth.hpp"

// What a hand feels of a voice: a hum that follows its loudness, and a tap at each stress.

namespace troupe {

/// Hisses are sharp, and vowels dull.
haptics::Contour touch_of(std::span<const MouthFrame> frames);
haptics::Contour touch_of(std::span<const LoudnessPulse> pulses);

/// Adds nothing for a voice that is silent.
void add_touch(haptics::Contour touch, Score& score);

}  // namespace troupe
