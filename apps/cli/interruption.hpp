#pragma once

#include <array>
#include <csignal>

namespace troupe::cli {

/// While it lives, a signal that would end or suspend the program is held back, so that motors can be stopped
/// first. Its destruction then ends the program by that signal, as a shell expects. Only one may live at a
/// time.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  [[nodiscard]] static bool has_come();

  /// The program goes on after all.
  void excuse() { is_excused_ = true; }

 private:
  static constexpr std::array signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGPIPE};

  std::array<struct sigaction, signals.size()> before_{};
  bool is_excused_ = false;
};

}  // namespace troupe::cli
