#pragma once

#include <cmath>
#include <cstddef>

#include "base/maths.hpp"

namespace troupe {

/// Calls `keep`, in order, with few enough of the indexes between `first` and `last` that straight lines
/// through those pass within `tolerance` of the rest. `x` and `y` give an index's place. The cost may grow
/// with the square of the span, so keep that to some hundreds.
template <class X, class Y, class Keep>
void keep_corners(std::size_t first, std::size_t last, double tolerance, const X& x, const Y& y,
                  const Keep& keep) {
  const double width = x(last) - x(first);
  double furthest = tolerance;
  std::size_t found = first;
  for (std::size_t i = first + 1; i < last; ++i) {
    const double part = width > 0 ? (x(i) - x(first)) / width : 0;
    const double distance = std::abs(y(i) - maths::lerp<double>(y(first), y(last), part));
    if (distance <= furthest) continue;
    furthest = distance;
    found = i;
  }
  if (found == first) return;
  keep_corners(first, found, tolerance, x, y, keep);
  keep(found);
  keep_corners(found, last, tolerance, x, y, keep);
}

}  // namespace troupe
