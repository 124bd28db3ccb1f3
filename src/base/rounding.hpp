#pragma once

#include <cmath>

namespace troupe {

/// To this many decimals, which keeps a file readable.
inline double rounded(double value, int decimals) {
  double scale = 1;
  for (int i = 0; i < decimals; ++i) scale *= 10;
  return std::round(value * scale) / scale + 0.0;  // The sum turns −0 into 0.
}

inline double hundredths(double value) {
  return rounded(value, 2);
}

}  // namespace troupe
