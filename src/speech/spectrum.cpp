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
  std::array<Bin, transform_size / 2> bins{};
  std::size_t bin_count = 0;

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

}  // namespace

std::array<Bands, 2> band_powers(const float* samples) {
  static const Tables tables;
  Matrix first = windowed(samples, tables);
  Matrix second = windowed(samples + hop_samples, tables);
  transform_columns(first.data(), second.data(), rows, columns, tables.row_turns.data());
  Matrix real;
  Matrix imaginary;
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t row = 0; row < rows; ++row) {
      const std::size_t from = row * columns + column;
      const float cosine = tables.twist_cosines[from];
      const float sine = tables.twist_sines[from];
      real[column * rows + row] = first[from] * cosine - second[from] * sine;
      imaginary[column * rows + row] = first[from] * sine + second[from] * cosine;
    }
  }
  // NOLINTNEXTLINE(readability-suspicious-call-argument): it has been turned over.
  transform_columns(real.data(), imaginary.data(), columns, rows, tables.column_turns.data());

  std::array<std::array<float, band_count + 2>, 2> sums{};
  for (const Tables::Bin& bin : std::span(tables.bins).first(tables.bin_count)) {
    const auto share_out = [&](auto& bands, float x, float y) {
      const float power = (x * x + y * y) / 4;
      bands[bin.lower_band] += power - power * bin.upper_share;
      bands[bin.lower_band + 1] += power * bin.upper_share;
    };
    share_out(sums[0], real[bin.place] + real[bin.mirror_place],
              imaginary[bin.place] - imaginary[bin.mirror_place]);
    share_out(sums[1], real[bin.place] - real[bin.mirror_place],
              imaginary[bin.place] + imaginary[bin.mirror_place]);
  }
  std::array<Bands, 2> powers;
  for (std::size_t frame = 0; frame < 2; ++frame)
    std::copy_n(sums[frame].begin() + 1, band_count, powers[frame].begin());
  return powers;
}

}  // namespace troupe::speech
