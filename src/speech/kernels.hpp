#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace troupe::speech {

/// The lengths below are multiples of this.
inline constexpr std::size_t kernel_width = 16;

float dot(const float* a, const float* b, std::size_t length);

inline constexpr std::size_t tile_rows = 32;

/// Each of `sums` is one row of 8-bit weights, at most 512 long, times `values`. They are exact, so every
/// SIMD target gives the same.
///
/// The rows come in whole tiles, which are read in order and need no sum across a vector. For each pair of
/// columns, a tile has those two weights of each of its first 16 rows. To each is added 256 times the weight
/// of the row that is 16 further on.
void multiply(const std::int16_t* tiles, std::span<const std::int16_t> values, std::span<std::int32_t> sums);

/// Each of `out` is its sum times `unit` and its scale, plus its bias.
void rescale(std::span<const std::int32_t> sums, float unit, const float* scales, const float* biases,
             float* out);

/// Adds those of `values` that are above zero.
void add_rectified(std::span<const float> values, float* totals);

/// Rounds `values` times `scale`, and clamps them to what fits.
void quantise(std::span<const float> values, float scale, std::int16_t* out);

/// A Fourier transform down each column of a complex matrix, which leaves the rows in bit-reversed order.
/// `turns` holds the cosine and the negated sine of 2π k / `rows`, for each k below half of that.
void transform_columns(float* real, float* imaginary, std::size_t rows, std::size_t columns,
                       const float* turns);

}  // namespace troupe::speech
