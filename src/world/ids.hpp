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

  [[nodiscard]] EntityId next() const { return next_; }
  EntityId take() { return next_++; }
  void skip_to(EntityId next) { next_ = std::max(next_, next); }

  /// Gives the first.
  [[nodiscard]] Result<EntityId> reserve(std::uint32_t count, Time now);
  /// Uses up a reserved id. False if it is not one, or is no longer.
  bool claim(EntityId id, Time now);

 private:
  struct Range {
    EntityId end = 0;
    Time expires_at;
  };

  void expire(Time now);

  EntityId next_ = 1;
  std::map<EntityId, Range> reserved_;  // By first id, which is also the order of expiry.
};

}  // namespace troupe::world
