#pragma once

namespace troupe::devices {

/// While any of these lives, a signal that would end or suspend the program is held back, so that motors can
/// be stopped first. The last to go lets the signal through. One that the program ignores, or handles for
/// itself, is left alone. Any thread may have one.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption& /*other*/) : Interruption() {}
  Interruption& operator=(const Interruption&) = default;
  ~Interruption();

  /// The signal that is being held back, or 0.
  [[nodiscard]] static int held();

  /// That signal is let through in its place. With 0, the program goes on after all.
  static void replace_with(int signal);
};

}  // namespace troupe::devices
