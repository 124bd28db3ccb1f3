#include "speech/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/maths.hpp"
#include "speech/kernels.hpp"
#include "speech/resampler.hpp"

// The two windows are the real and imaginary parts of one transform. That is done as a matrix, down the
// columns, turned over, and down the columns again, so that every step fills whole vectors.

namespace troupe::speech {
namespace {

constexpr std::size_t rows = 16;
constexpr std::size_t columns = 32;
constexpr std::size_t transform_size = rows * columns;
constexpr std::size_t window_fall = 96;
constexpr double lowest_hz = 60;
constexpr double highest_hz = 7600;

/// `index` with its bits in the other order. `count` is a power of 2.
constexpr std::size_t reversed(std::size_t index, std::size_t count) {
  std::size_t result = 0;
  for (; count > 1; count /= 2, index /= 2) result = result * 2 + index % 2;
  return result;
}

/// Where the transform leaves a frequency.
constexpr std::uint16_t place_of(std::size_t bin) {
  return static_cast<std::uint16_t>(reversed(bin / rows, columns) * rows + reversed(bin % rows, rows));
}

template <std::size_t Count>
std::array<float, Count> turns() {
  std::array<float, Count> result{};
  for (std::size_t k = 0; k < Count / 2; ++k) {
    const double angle = -2 * maths::pi * static_cast<double>(k) / Count;
    result[2 * k] = static_cast<float>(maths::cos(angle));
    result[2 * k + 1] = static_cast<float>(maths::sin(angle));
  }
  return result;
}

struct Tables {
  /// A frequency lies between two bands' peaks, and is shared between them.
  struct Bin {
    std::uint16_t place;
    std::uint16_t mirror_place;
    std::uint8_t lower_band;  // Counted from 1.
    float upper_share;
  };

  std::array<float, window_samples> window{};
  std::array<float, window_samples> mean_weights{};
  std::array<float, rows> row_turns = turns<rows>();
  std::array<float, columns> column_turns = turns<columns>();
  std::array<float, transform_size> twist_cosines{};
  std::array<float, transform_size> twist_sines{};
  std::array<Bin, transform_size / 2> bins{};  // In order, and then some of band 0.

  Tables() {
    constexpr auto rise = static_cast<double>(window_samples - window_fall);
    for (std::size_t i = 0; i < window_samples; ++i) {
      const double middle = static_cast<double>(i) + 0.5;
      const double phase = middle < rise ? middle / rise : 1 + (middle - rise) / window_fall;
      window[i] = static_cast<float>((1 - maths::cos(maths::pi * phase)) / 2);
    }
    mean_weights.fill(1.0F / window_samples);
    for (std::size_t i = 0; i < transform_size; ++i) {
      const double angle =
          -2 * maths::pi * static_cast<double>(reversed(i / columns, rows) * (i % columns)) / transform_size;
      twist_cosines[i] = static_cast<float>(maths::cos(angle));
      twist_sines[i] = static_cast<float>(maths::sin(angle));
    }
    const auto mel = [](double hertz) { return std::log1p(hertz / 700); };
    std::size_t bin_count = 0;
    for (std::size_t bin = 1; bin < transform_size / 2; ++bin) {
      const double place =
          (mel(static_cast<double>(bin) * Resampler::rate_hz / transform_size) - mel(lowest_hz)) /
          (mel(highest_hz) - mel(lowest_hz)) * (band_count + 1);
      if (place < 0 || place >= band_count + 1) continue;
      bins[bin_count++] = {place_of(bin), place_of(transform_size - bin), static_cast<std::uint8_t>(place),
                           static_cast<float>(place - std::floor(place))};
    }
  }
};

using Matrix = std::array<float, transform_size>;

Matrix windowed(const float* samples, const Tables& tables) {
  const float mean = dot(samples, tables.mean_weights.data(), window_samples);
  Matrix result{};
  for (std::size_t i = 0; i < window_samples; ++i) result[i] = (samples[i] - mean) * tables.window[i];
  return result;
}

Matrix turned_over(const Matrix& matrix) {
  Matrix result;
  for (std::size_t column = 0; column < columns; ++column) {
#pragma GCC unroll 16
    for (std::size_t row = 0; row < rows; ++row) result[column * rows + row] = matrix[row * columns + column];
  }
  return result;
}

}  // namespace

std::array<Bands, 2> band_powers(const float* samples) {
  static const Tables tables;
  alignas(64) Matrix first = windowed(samples, tables);
  alignas(64) Matrix second = windowed(samples + hop_samples, tables);
  transform_columns(first.data(), second.data(), rows, columns, tables.row_turns.data());
  for (std::size_t i = 0; i < transform_size; ++i) {
    const float x = first[i];
    first[i] = x * tables.twist_cosines[i] - second[i] * tables.twist_sines[i];
    second[i] = x * tables.twist_sines[i] + second[i] * tables.twist_cosines[i];
  }
  alignas(64) Matrix real = turned_over(first);
  alignas(64) Matrix imaginary = turned_over(second);
  // NOLINTNEXTLINE(readability-suspicious-call-argument): it has been turned over.
  transform_columns(real.data(), imaginary.data(), columns, rows, tables.column_turns.data());

  // From one band's peak to the next, the sums stay in registers.
  std::array<Bands, 2> powers;
  std::array<float, 2> lower{};
  const Tables::Bin* bin = tables.bins.data();
  for (std::size_t band = 0; band <= band_count; ++band) {
    std::array<float, 2> upper{};
    for (; bin->lower_band == band; ++bin) {
      const auto share_out = [&](std::size_t frame, float x, float y) {
        const float power = (x * x + y * y) / 4;
        lower[frame] += power - power * bin->upper_share;
        upper[frame] += power * bin->upper_share;
      };
      share_out(0, real[bin->place] + real[bin->mirror_place],
                imaginary[bin->place] - imaginary[bin->mirror_place]);
      share_out(1, real[bin->place] - real[bin->mirror_place],
                imaginary[bin->place] + imaginary[bin->mirror_place]);
    }
    for (std::size_t frame = 0; frame < 2 && band > 0; ++frame) powers[frame][band - 1] = lower[frame];
    lower = upper;
  }
  return powers;
}

}  // namespace troupe::speech
