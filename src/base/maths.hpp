#pragma once

/// Functions built from +, −, ×, ÷ and square roots alone. C libraries differ in the last bit of theirs,
/// which would make frames differ between machines. These are within about 1e-15 of the true value.
namespace troupe::maths {

inline constexpr double pi = 3.14159265358979323846;

constexpr double radians(double degrees) {
  return degrees * (pi / 180);
}
constexpr double degrees(double radians) {
  return radians * (180 / pi);
}

template <class Number>
constexpr Number lerp(Number from, Number to, Number part) {
  return from + (to - from) * part;
}

double sin(double radians);
double cos(double radians);
double atan2(double y, double x);
double asin(double sine);  ///< `sine` is clamped to ±1.
double exp2(double power);

}  // namespace troupe::maths
