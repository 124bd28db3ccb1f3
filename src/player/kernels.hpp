#pragma once

#include <cstddef>

#include "player/frame_writer.hpp"
#include "player/voice.hpp"
#include "troupe/player/player.hpp"

// The vector loops. They use nothing but +, − and × lane by lane, so every target gives the same bits.

namespace troupe {

/// channel ← channel × `keep` + value × `gain`.
struct Blend {
  float keep;
  float gain;

  static Blend replacing(float weight) { return {1 - weight, weight}; }
  static Blend adding(float gain) { return {1, gain}; }
};

/// Blends each unlocked curve's values at `time` into `channels`.
void mix_curves(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks, Block* channels);

/// channels ← channels + (to − from) × weight. `from` may be `channels` itself.
void add_difference(Block* channels, const Block* to, const Block* from, float weight, std::size_t blocks);

/// NaN becomes `low`.
void clamp_between(Block* channels, const Block* low, const Block* high, std::size_t blocks);

/// Advances one or more players. The whole loop is one kernel, so that a crowd pays for
/// dispatch once. It stops at a player whose body is not the first one's, and returns how many it advanced.
std::size_t advance_players(std::span<Player> crowd, Time now, const FrameWriter& frame);

}  // namespace troupe
