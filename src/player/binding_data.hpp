#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "player/body_data.hpp"
#include "player/clip_data.hpp"

namespace troupe {

struct RowShape {
  std::uint32_t size = 0;          ///< In floats, as is the next.
  std::uint32_t used : 31 = 0;     ///< Up to its last channel.
  std::uint32_t has_gaps : 1 = 1;  ///< What lies past the body's last channel is no gap, but zero.

  bool operator==(const RowShape&) const = default;
};

/// The channels of one curve that belong to one part of the body.
///
/// Where they lie close together in the body, each key is a row of whole blocks that lines up with the frame,
/// and is mixed as vectors. NaN fills the gaps. Scattered channels are mixed one by one, through `targets`.
struct BoundCurve {
  KeyTimes times;
  Parts part = 0;
  RowShape row;
  std::uint32_t first_channel = 0;     ///< Of a row of blocks; otherwise 0.
  bool rotates = false;                ///< Each target is the first of a rotation's four channels.
  std::vector<Block> rows;             ///< The last comes twice, so that every key has a next.
  std::vector<std::uint32_t> targets;  ///< Empty for rows of blocks.
};

struct BoundEffect {
  std::vector<BoundCurve> curves;
  std::vector<std::uint32_t> channels;  ///< Of any other shape than a curve.
};

struct Binding::Data {
  // These two spare the mixing loop a pointer each: the clip's duration, and the first section's curves.
  Time duration;
  std::span<const BoundCurve> own_curves;

  std::vector<std::vector<BoundCurve>> sections;  ///< In the clip's order, as are the effects.
  std::vector<BoundEffect> effects;
  /// Nothing but curves, on separate channels, at written time. Such a clip can be mixed straight into a
  /// frame.
  bool plain = false;
  bool directs = false;  ///< As the clip's.
  Parts keyed = 0;       ///< The parts that its curve tracks drive.
  Clip clip;
  Body body;
  std::vector<std::string> missing_channels;
};

}  // namespace troupe
