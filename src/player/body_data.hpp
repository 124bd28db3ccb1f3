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
  std::vector<Block> rest;  ///< Padded with zeros.
  std::vector<Channel> channels;
  std::unordered_map<std::string_view, std::size_t> index;  ///< Its keys are the channels' own names.
};

/// Clamps one character's channels to their ranges.
void confine(const Body& body, Block* channels);

}  // namespace troupe
