#pragma once

#include <cstddef>

namespace troupe::limits {

inline constexpr std::size_t frame_bytes = std::size_t{1} << 20;  ///< Of the world protocol, both ways.
inline constexpr std::size_t asset_bytes = std::size_t{64} << 20;
/// A component's data, or a payload. It leaves room in a frame for what goes round it.
inline constexpr std::size_t value_bytes = frame_bytes / 2;
inline constexpr std::size_t constraints = 256;  ///< In one Interest component, or one query.

}  // namespace troupe::limits
