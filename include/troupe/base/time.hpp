#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace troupe {

/// An instant or a length, in whole microseconds.
struct Time {
  std::int64_t us = 0;

  /// Later than anything that can be played. Adding two such values does not overflow.
  static constexpr Time endless() { return {(std::int64_t{1} << 62) - 1}; }

  /// Rounds to the nearest microsecond. Empty if `ms` is not finite or does not fit.
  static std::optional<Time> from_ms(double ms);

  [[nodiscard]] constexpr double ms() const { return static_cast<double>(us) / 1e3; }
  [[nodiscard]] constexpr double seconds() const { return static_cast<double>(us) / 1e6; }

  friend constexpr auto operator<=>(Time, Time) = default;
  friend constexpr Time operator+(Time a, Time b) { return {a.us + b.us}; }
  friend constexpr Time operator-(Time a, Time b) { return {a.us - b.us}; }
  friend constexpr Time operator*(Time a, std::int64_t n) { return {a.us * n}; }
  friend constexpr Time operator/(Time a, std::int64_t n) { return {a.us / n}; }
  friend constexpr std::int64_t operator/(Time a, Time b) { return a.us / b.us; }
  friend constexpr Time operator%(Time a, Time b) { return {a.us % b.us}; }
  constexpr Time& operator+=(Time other) { return *this = *this + other; }
  constexpr Time& operator-=(Time other) { return *this = *this - other; }
};

constexpr Time milliseconds(std::int64_t ms) {
  return {ms * 1000};
}

/// `part` over `whole`, which must not be zero.
constexpr double fraction(Time part, Time whole) {
  return static_cast<double>(part.us) / static_cast<double>(whole.us);
}

/// Exact, for messages: "33 ms", "0.5 ms", "endless".
std::string to_string(Time time);

inline namespace literals {

constexpr Time operator""_us(unsigned long long us) {
  return {static_cast<std::int64_t>(us)};
}
constexpr Time operator""_ms(unsigned long long ms) {
  return milliseconds(static_cast<std::int64_t>(ms));
}

}  // namespace literals
}  // namespace troupe
