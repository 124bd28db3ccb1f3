#pragma once

#include <span>
#include <string>

#include "devices/device.hpp"

// The table of kinds, and how a user names a device.

namespace troupe::devices {

std::span<const Kind> kinds();

/// A device that was asked for.
struct Choice {
  const Kind* kind = nullptr;
  std::string which;
  Time latency;  ///< Beyond what the device knows of. It is sent everything this much earlier.

  /// "KIND" or "KIND:WHICH".
  [[nodiscard]] std::string name() const;
};

/// From "KIND[:WHICH][@MS]". The kind may be in any letter case.
[[nodiscard]] Result<Choice> parse_choice(std::string_view text);

/// Those of every kind.
std::vector<Listing> list_devices(Report& report);

}  // namespace troupe::devices
