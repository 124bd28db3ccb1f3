#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "troupe/player/body.hpp"
#include "troupe/player/frame.hpp"

namespace troupe {

using detail::Block;

constexpr std::size_t blocks_for(std::size_t channels) {
  return (channels + Block::size - 1) / Block::size;
}

inline float* floats(Block* blocks) {
  return reinterpret_cast<float*>(blocks);
}
inline const float* floats(const Block* blocks) {
  return reinterpret_cast<const float*>(blocks);
}

/// `value` clamped to the channel's range. NaN stays NaN.
inline float within(const Channel& channel, float value) {
  return std::min(std::max(value, channel.min), channel.max);
}

struct Body::Data {
  std::vector<Block> rest;  ///< Padded with zeros, as are the next two.
  std::vector<Block> low;
  std::vector<Block> high;
  bool has_touch = false;
  std::vector<std::uint32_t> rotations;  ///< The first channel of each.
  std::vector<std::uint32_t> choices;
  std::vector<Channel> channels;
  std::unordered_map<std::string_view, std::size_t> index;  ///< Its keys are the channels' own names.
};

/// Whether what was bound to `start` plays on `body`.
bool begins_with(const Body& body, const Body& start);

/// Clamps one character's channels to their ranges, with rotations of unit length and choices whole.
void confine(const Body& body, Block* channels);

}  // namespace troupe
