#include "troupe/base/time.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

namespace troupe {

std::optional<Time> Time::from_ms(double ms) {
  const double us = std::round(ms * 1e3);
  const bool fits = std::abs(us) < static_cast<double>(endless().us);  // False for NaN.
  if (!fits) return std::nullopt;
  return Time{static_cast<std::int64_t>(us)};
}

std::string to_string(Time time) {
  if (time >= Time::endless()) return "endless";
  const std::int64_t size = std::abs(time.us);
  std::string text = fmt::format("{}{}.{:03}", time.us < 0 ? "-" : "", size / 1000, size % 1000);
  while (text.back() == '0') text.pop_back();
  if (text.back() == '.') text.pop_back();
  return text + " ms";
}

}  // namespace troupe
