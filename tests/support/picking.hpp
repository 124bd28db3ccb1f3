#pragma once

#include <rapidcheck.h>

#include "troupe/base/time.hpp"

// Random values for property tests.

namespace troupe::test {

/// Below `limit`, and as likely at any size of test.
inline int pick(int limit) {
  return *rc::gen::resize(100, rc::gen::inRange(0, limit));
}

/// On a coarse grid, so that things often land on each other and on the edges of repeats.
inline Time any_time(int steps = 40) {
  return 10_ms * pick(steps);
}

}  // namespace troupe::test
