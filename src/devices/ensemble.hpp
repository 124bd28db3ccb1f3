#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "devices/interruption.hpp"
#include "devices/kinds.hpp"

namespace troupe::devices {

/// A device, and its own casting of the performance.
struct Part {
  Choice choice;
  const Programme* programme = nullptr;
};

/// Devices that play together. Each has a thread, so a slow one delays no other. A signal
/// that would end or suspend the program stops them, and takes effect only once this is gone.
class Ensemble {
 public:
  /// It refers to the programmes. If any device cannot be opened, the others are let go.
  [[nodiscard]] static Result<Ensemble> open(std::span<const Part> parts, Report& report);

  /// Has each device take its place, unless it has or a signal has come. `play` begins with this.
  [[nodiscard]] Result<void> get_ready();

  /// Once they are ready, from the call of `play` until the performance is seen to start: what the slowest
  /// device needs.
  [[nodiscard]] Time run_up() const;

  /// Returns once the programmes have ended, a device has failed, a signal has come, or `is_stopped`, which
  /// it calls often and on this thread alone. By then every device has been let go. Of several failures, all
  /// but the last are in `report`.
  [[nodiscard]] Result<void> play(const std::function<bool()>& is_stopped, Report& report) &&;

 private:
  struct Member {
    std::string name;
    const Programme* programme;
    std::unique_ptr<Device> device;
    Time lead;
  };

  Ensemble() = default;

  Interruption interruption_;
  std::vector<Member> members_;
  std::size_t ready_ = 0;  // Of the members.
};

}  // namespace troupe::devices
