#pragma once

#include "troupe/perform/performer.hpp"

namespace troupe::show {

/// A character as one viewer sees it, by world time.
class Appearance {
 public:
  virtual ~Appearance() = default;

  [[nodiscard]] virtual const Body& body() const = 0;

  /// It is valid until the next call, and its events mean nothing.
  virtual const Frame& at(Time world) = 0;

  /// What the robot's screen shows in the last frame.
  virtual void screen(robot::ScreenContent& content) const = 0;
};

}  // namespace troupe::show
