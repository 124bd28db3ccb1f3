#include "base/maths.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::maths {
namespace {

/// 1 − x²/(n(n+1)) · (1 − x²/((n+2)(n+3)) · …), from n = `first`: cos x for 1, and sin x / x for 2.
/// Nine terms are enough within ±π/4.
double alternating_series(double x, int first) {
  double sum = 1;
  for (int n = first + 16; n >= first; n -= 2) sum = 1 - x * x / (n * (n + 1)) * sum;
  return sum;
}

/// The sine of `angle` plus some quarter turns.
double turned_sine(double angle, int quarter_turns) {
  constexpr double largest = 1e9;  // Beyond this the reduction below is no longer exact.
  if (!std::isfinite(angle)) return angle - angle;
  if (std::abs(angle) > largest) angle = std::fmod(angle, 2 * pi);
  // π/2 in three pieces, the first two so short that their products with `turns` are exact.
  const double turns = std::round(angle * (2 / pi));
  const double x = angle - turns * 0x1.921fbp0 - turns * 0x1.5110bp-22 - turns * 0x1.18469898cc517p-44;
  const int quadrant = (static_cast<int>(turns) + quarter_turns) & 3;
  const double value = quadrant % 2 == 0 ? x * alternating_series(x, 2) : alternating_series(x, 1);
  return quadrant < 2 ? value : -value;
}

/// For `x` within ±1.
double small_atan(double x) {
  // Halving the angle twice brings x within ±0.2, where the series converges quickly.
  x /= 1 + std::sqrt(1 + x * x);
  x /= 1 + std::sqrt(1 + x * x);
  double sum = 0;
  for (int n = 23; n >= 1; n -= 2) sum = 1.0 / n - x * x * sum;
  return 4 * x * sum;
}

}  // namespace

double sin(double radians) {
  return turned_sine(radians, 0);
}

double cos(double radians) {
  return turned_sine(radians, 1);
}

double atan2(double y, double x) {
  if (x == 0 && y == 0) return 0;
  if (std::abs(y) > std::abs(x)) return std::copysign(pi / 2, y) - small_atan(x / y);
  return small_atan(y / x) + (x < 0 ? std::copysign(pi, y) : 0);
}

double asin(double sine) {
  sine = std::clamp(sine, -1.0, 1.0);
  return atan2(sine, std::sqrt((1 - sine) * (1 + sine)));
}

double exp2(double power) {
  if (std::isnan(power)) return power;
  power = std::clamp(power, -1100.0, 1100.0);
  const double whole = std::round(power);
  const double x = (power - whole) * 0.69314718055994530942;
  double sum = 1;
  for (int n = 14; n >= 1; --n) sum = 1 + x / n * sum;
  return std::ldexp(sum, static_cast<int>(whole));
}

}  // namespace troupe::maths
