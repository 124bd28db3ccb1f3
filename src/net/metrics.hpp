#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "troupe/base/time.hpp"

namespace troupe::net {

struct NodeState;

/// How long ticks have taken.
struct TickTimes {
  static constexpr std::array bounds{500_us, 1_ms, 2_ms, 4_ms, 8_ms, 16_ms, 32_ms, 64_ms, 128_ms};

  void add(Time length);

  std::array<std::uint64_t, bounds.size()> within{};  ///< How many took no longer than each bound.
  std::uint64_t count = 0;
  Time sum;
  Time last;
  Time lateness;  ///< Of the last one's start.
};

/// In Prometheus's text form.
std::string metrics_of(const NodeState& node);

}  // namespace troupe::net
