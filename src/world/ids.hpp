#pragma once

#include <algorithm>
#include <map>

#include "troupe/base/diagnostic.hpp"
#include "troupe/world/ops.hpp"

namespace troupe::world {

/// Hands out entity ids, none of them twice.
class Ids {
 public:
  static constexpr EntityId highest = EntityId{1} << 62;  ///< It leaves room to count on from any id.
  static constexpr std::uint32_t most_at_once = 1'000'000;

  [[nodiscard]] EntityId next() const { return next_; }
  EntityId take() { return next_++; }
  void skip_to(EntityId next) { next_ = std::max(next_, next); }

  /// From now on, only these are handed out. They must be higher than any before.
  void supply(EntityId first, EntityId end) {
    next_ = first;
    end_ = end;
  }
  [[nodiscard]] EntityId left() const { return end_ - next_; }
  /// Whether so many can go, and leave enough for the workers that may join before the next supply.
  [[nodiscard]] bool can_spare(std::uint32_t count) const { return left() >= EntityId{count} + (1 << 16); }

  /// Gives the first.
  [[nodiscard]] Result<EntityId> reserve(std::uint32_t count, Time now);
  /// Uses up a reserved id. False if it is not one, or is no longer.
  bool claim(EntityId id, Time now);
  [[nodiscard]] bool is_reserved(EntityId id, Time now) const;

 private:
  struct Range {
    EntityId end = 0;
    Time expires_at;
  };

  void expire(Time now);

  EntityId next_ = 1;
  EntityId end_ = INT64_MAX;
  std::map<EntityId, Range> reserved_;  // By first id, which is also the order of expiry.
};

}  // namespace troupe::world
