#pragma once

#include <cstdint>
#include <vector>

namespace troupe::world {

/// Where an entity's state lies in dense arrays. Unlike its id, it is used again.
using Slot = std::uint32_t;
/// The same for a worker.
using Seat = std::uint32_t;

inline constexpr Seat nobody = UINT32_MAX;

/// One stay of a node in a cluster: the epoch of its lease. A later stay has a higher one.
using NodeId = std::uint64_t;
inline constexpr NodeId this_node = 0;

/// Hands out small numbers, and takes them back.
class Numbers {
 public:
  std::uint32_t take() {
    if (free_.empty()) return end_++;
    const std::uint32_t number = free_.back();
    free_.pop_back();
    return number;
  }
  void give_back(std::uint32_t number) { free_.push_back(number); }
  /// All that were ever taken are below this.
  [[nodiscard]] std::uint32_t end() const { return end_; }

 private:
  std::vector<std::uint32_t> free_;
  std::uint32_t end_ = 0;
};

}  // namespace troupe::world
