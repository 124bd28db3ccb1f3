#include "speech/kernels.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "speech/kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::speech::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, kernel_width / 2> floats;
constexpr hn::CappedTag<std::int16_t, kernel_width> shorts;
constexpr hn::CappedTag<std::int32_t, kernel_width / 2> integers;

using Integers = hn::Vec<decltype(integers)>;

/// In each lane, a running sum of the products of two inputs with their weights. It wraps round.
struct PairSums {
  Integers first = hn::Zero(integers);
  Integers second = hn::Zero(integers);

  HWY_INLINE PairSums() {}  // NOLINT(modernize-use-equals-default): a defaulted one lacks the SIMD target.

  HWY_INLINE void add(hn::Vec<decltype(shorts)> weights, hn::Vec<decltype(shorts)> inputs) {
    // `Add` wraps round on every target, where the scalar target's own sum would overflow.
    first =
        hn::Add(first, hn::ReorderWidenMulAccumulate(integers, weights, inputs, hn::Zero(integers), second));
  }

  [[nodiscard]] HWY_INLINE Integers total() const { return hn::RearrangeToOddPlusEven(first, second); }
};

/// Twin rows share one load, since the low row's sum is what the high one's leaves of the whole.
struct TwinSums {
  PairSums whole;
  PairSums high;

  HWY_INLINE TwinSums() {}  // NOLINT(modernize-use-equals-default)

  HWY_INLINE void add(const std::int16_t* twins, const std::int16_t* pair) {
#if HWY_TARGET == HWY_SCALAR
    add(hn::Set(shorts, twins[0]), hn::Set(shorts, pair[0]));
    add(hn::Set(shorts, twins[1]), hn::Set(shorts, pair[1]));
#else
    std::int32_t both = 0;
    std::memcpy(&both, pair, sizeof both);
    add(hn::LoadU(shorts, twins), hn::BitCast(shorts, hn::Set(integers, both)));
#endif
  }

  HWY_INLINE void add(hn::Vec<decltype(shorts)> weights, hn::Vec<decltype(shorts)> inputs) {
    whole.add(weights, inputs);
    high.add(hn::ShiftRight<8>(hn::Add(weights, hn::Set(shorts, 128))), inputs);
  }

  HWY_INLINE void store(std::int32_t* sums) const {
    hn::StoreU(hn::Sub(whole.total(), hn::ShiftLeft<8>(high.total())), integers, sums);
    hn::StoreU(high.total(), integers, sums + tile_rows / 2);
  }
};

}  // namespace

float dot(const float* a, const float* b, std::size_t length) {
  const std::size_t lanes = hn::Lanes(floats);
  auto even = hn::Zero(floats);
  auto odd = hn::Zero(floats);
  for (std::size_t i = 0; i < length; i += 2 * lanes) {
    even = hn::MulAdd(hn::LoadU(floats, a + i), hn::LoadU(floats, b + i), even);
    odd = hn::MulAdd(hn::LoadU(floats, a + i + lanes), hn::LoadU(floats, b + i + lanes), odd);
  }
  return hn::GetLane(hn::SumOfLanes(floats, hn::Add(even, odd)));
}

void multiply(const std::int16_t* tiles, std::span<const std::int16_t> values, std::span<std::int32_t> sums) {
  const std::size_t lanes = hn::Lanes(integers);
  for (std::size_t tile = 0; tile < sums.size(); tile += tile_rows) {
    for (std::size_t row = 0; row < tile_rows / 2; row += 2 * lanes) {
      const std::int16_t* twins = tiles + tile * values.size() / 2 + 2 * row;
      TwinSums a;
      TwinSums b;
      for (const std::int16_t* pair = values.data(); pair != values.data() + values.size(); pair += 4) {
        a.add(twins, pair);
        b.add(twins + 2 * lanes, pair);
        a.add(twins + tile_rows, pair + 2);
        b.add(twins + tile_rows + 2 * lanes, pair + 2);
        twins += 2 * tile_rows;
      }
      a.store(&sums[tile + row]);
      b.store(&sums[tile + row + lanes]);
    }
  }
}

void rescale(std::span<const std::int32_t> sums, float unit, const float* scales, const float* biases,
             float* out) {
  for (std::size_t i = 0; i < sums.size(); i += hn::Lanes(floats)) {
    const auto sum = hn::ConvertTo(floats, hn::LoadU(integers, sums.data() + i));
    const auto scaled = hn::Mul(hn::Mul(sum, hn::Set(floats, unit)), hn::LoadU(floats, scales + i));
    hn::StoreU(hn::Add(scaled, hn::LoadU(floats, biases + i)), floats, out + i);
  }
}

void add_rectified(std::span<const float> values, float* totals) {
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(floats)) {
    const auto rectified = hn::Max(hn::LoadU(floats, values.data() + i), hn::Zero(floats));
    hn::StoreU(hn::Add(hn::LoadU(floats, totals + i), rectified), floats, totals + i);
  }
}

void quantise(std::span<const float> values, float scale, std::int16_t* out) {
  constexpr hn::Rebind<std::int16_t, decltype(floats)> narrow;
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(floats)) {
    const auto scaled = hn::Mul(hn::LoadU(floats, values.data() + i), hn::Set(floats, scale));
    hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(scaled)), narrow, out + i);
  }
}

void transform_columns(float* real, float* imaginary, std::size_t rows, std::size_t columns,
                       const float* turns) {
  for (std::size_t half = rows / 2, stride = 1; half > 0; half /= 2, stride *= 2) {
    for (std::size_t pair = 0; pair < rows / 2; ++pair) {
      const std::size_t place = pair & (half - 1);
      const auto cosine = hn::Set(floats, turns[2 * place * stride]);
      const auto sine = hn::Set(floats, turns[2 * place * stride + 1]);
      const std::size_t first = (2 * pair - place) * columns;
      for (std::size_t top = first; top < first + columns; top += hn::Lanes(floats)) {
        const std::size_t bottom = top + half * columns;
        const auto top_real = hn::LoadU(floats, real + top);
        const auto top_imaginary = hn::LoadU(floats, imaginary + top);
        const auto bottom_real = hn::LoadU(floats, real + bottom);
        const auto bottom_imaginary = hn::LoadU(floats, imaginary + bottom);
        const auto x = hn::Sub(top_real, bottom_real);
        const auto y = hn::Sub(top_imaginary, bottom_imaginary);
        hn::StoreU(hn::Add(top_real, bottom_real), floats, real + top);
        hn::StoreU(hn::Add(top_imaginary, bottom_imaginary), floats, imaginary + top);
        hn::StoreU(hn::Sub(hn::Mul(x, cosine), hn::Mul(y, sine)), floats, real + bottom);
        hn::StoreU(hn::Add(hn::Mul(x, sine), hn::Mul(y, cosine)), floats, imaginary + bottom);
      }
    }
  }
}

}  // namespace troupe::speech::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::speech {

HWY_EXPORT(dot);
HWY_EXPORT(multiply);
HWY_EXPORT(rescale);
HWY_EXPORT(add_rectified);
HWY_EXPORT(quantise);
HWY_EXPORT(transform_columns);

float dot(const float* a, const float* b, std::size_t length) {
  return HWY_DYNAMIC_DISPATCH(dot)(a, b, length);
}

void multiply(const std::int16_t* tiles, std::span<const std::int16_t> values, std::span<std::int32_t> sums) {
  HWY_DYNAMIC_DISPATCH(multiply)(tiles, values, sums);
}

void rescale(std::span<const std::int32_t> sums, float unit, const float* scales, const float* biases,
             float* out) {
  HWY_DYNAMIC_DISPATCH(rescale)(sums, unit, scales, biases, out);
}

void add_rectified(std::span<const float> values, float* totals) {
  HWY_DYNAMIC_DISPATCH(add_rectified)(values, totals);
}

void quantise(std::span<const float> values, float scale, std::int16_t* out) {
  HWY_DYNAMIC_DISPATCH(quantise)(values, scale, out);
}

void transform_columns(float* real, float* imaginary, std::size_t rows, std::size_t columns,
                       const float* turns) {
  HWY_DYNAMIC_DISPATCH(transform_columns)(real, imaginary, rows, columns, turns);
}

}  // namespace troupe::speech
#endif
