#pragma once

#include <cstddef>
#include <span>
#include <string_view>

// What KHR_meshopt_compression adds to EXT_meshopt_compression. Debian's meshoptimizer is too old to have it.

namespace troupe::gltf {

[[nodiscard]] bool is_meshopt_v1(std::string_view packed);

/// Fills `out`, which holds whole elements. `stride` is a multiple of 4, up to 256. False if damaged.
[[nodiscard]] bool unpack_meshopt_v1(std::string_view packed, std::size_t stride, std::span<char> out);

/// From luma, two chromas and alpha to RGBA. `stride` is 4 or 8.
void undo_colour_filter(std::span<char> elements, std::size_t stride);

}  // namespace troupe::gltf
