#pragma once

#include <cstddef>
#include <string>

#include "troupe/base/diagnostic.hpp"

namespace troupe::limits {

inline constexpr std::size_t frame_bytes = std::size_t{1} << 20;  ///< Of the world protocol, both ways.
/// What every world takes from every worker, so a client may gather this much into one frame.
inline constexpr std::size_t least_frame_bytes = 16 << 10;
inline constexpr std::size_t asset_bytes = std::size_t{64} << 20;
/// A component's data, or a payload. It leaves room in a frame for what goes round it.
inline constexpr std::size_t value_bytes = frame_bytes / 2;
inline constexpr std::size_t constraints = 256;  ///< In one Interest component, or one query.

inline constexpr std::size_t query_bytes = 64 << 10;              ///< Ample for that many.
inline constexpr std::size_t held_bytes = std::size_t{16} << 20;  ///< Of updates that wait for one worker.

}  // namespace troupe::limits

namespace troupe::world {

/// The value itself, unless it is over `most_bytes` or `limits::value_bytes`.
[[nodiscard]] Result<std::string> fitting(Result<std::string> value,
                                          std::size_t most_bytes = limits::value_bytes);

}  // namespace troupe::world
