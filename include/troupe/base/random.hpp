#pragma once

#include <cstdint>

namespace troupe {

/// Counter-based randomness: a draw depends only on the seed and on the keys that name it, never on what
/// was drawn before. `Random(seed).at(pass).at(key).unit()` is the same whenever and wherever it is asked.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed = 0) : bits_(scramble(seed)) {}

  /// An independent source, named by `key`.
  [[nodiscard]] constexpr Random at(std::uint64_t key) const { return Random(bits_ ^ scramble(~key)); }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

  /// Uniform in [0, 1).
  [[nodiscard]] constexpr double unit() const { return static_cast<double>(bits_ >> 11) * 0x1p-53; }

  /// Uniform in [low, high).
  [[nodiscard]] constexpr double between(double low, double high) const {
    return low + (high - low) * unit();
  }

  /// Uniform in [low, high], both included. `high` must not be below `low`.
  [[nodiscard]] constexpr std::int64_t integer(std::int64_t low, std::int64_t high) const {
    return low + static_cast<std::int64_t>(bits_ % static_cast<std::uint64_t>(high - low + 1));
  }

 private:
  // One step of SplitMix64.
  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t bits_;
};

}  // namespace troupe
