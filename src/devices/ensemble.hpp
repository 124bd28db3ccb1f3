#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "devices/kinds.hpp"

namespace troupe::devices {

/// A device, and its own casting of the performance.
struct Part {
  Choice choice;
  const Programme* programme = nullptr;
};

/// Devices that are ready to play together. Each has a thread, so a slow one delays no other.
class Ensemble {
 public:
  /// It refers to the programmes. If any device cannot be opened, the others are let go.
  [[nodiscard]] static Result<Ensemble> open(std::span<const Part> parts, Report& report);

  /// From the call of `play` until the performance is seen to start: what the slowest device needs.
  [[nodiscard]] Time run_up() const;

  /// Returns once the programmes have ended, a device has failed, or `is_stopped`, which it calls often and
  /// on this thread alone. By then every device has been let go.
  [[nodiscard]] Result<void> play(const std::function<bool()>& is_stopped, Report& report) &&;

 private:
  struct Member {
    std::string name;
    const Programme* programme;
    std::unique_ptr<Device> device;
    Time lead;
  };

  Ensemble() = default;

  std::vector<Member> members_;
};

}  // namespace troupe::devices
