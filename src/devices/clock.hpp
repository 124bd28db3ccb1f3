#pragma once

#include "troupe/base/time.hpp"

namespace troupe::devices {

/// The one clock that all devices follow. The performance is seen, heard and felt to start at its zero.
class Clock {
 public:
  virtual ~Clock() = default;

  [[nodiscard]] virtual Time now() const = 0;

  /// False, at once, if the playing has been stopped.
  virtual bool wait_until(Time time) = 0;
};

}  // namespace troupe::devices
