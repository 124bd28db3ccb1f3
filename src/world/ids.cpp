#include "world/ids.hpp"

#include <fmt/core.h>

namespace troupe::world {
namespace {

constexpr Time lifetime = milliseconds(600'000);

}  // namespace

void Ids::expire(Time now) {
  while (!reserved_.empty() && reserved_.begin()->second.expires_at <= now)
    reserved_.erase(reserved_.begin());
}

Result<EntityId> Ids::reserve(std::uint32_t count, Time now) {
  if (count == 0 || count > most_at_once)
    return failure("", fmt::format("{} ids were asked for, but it must be 1 to {}", count, most_at_once));
  expire(now);
  const EntityId first = next_;
  next_ += count;
  reserved_.emplace(first, Range{next_, now + lifetime});
  return first;
}

bool Ids::is_reserved(EntityId id, Time now) const {
  auto range = reserved_.upper_bound(id);
  return range != reserved_.begin() && id < (--range)->second.end && now < range->second.expires_at;
}

bool Ids::claim(EntityId id, Time now) {
  expire(now);
  if (!is_reserved(id, now)) return false;
  const auto range = std::prev(reserved_.upper_bound(id));
  if (id + 1 < range->second.end) reserved_.emplace(id + 1, range->second);
  range->second.end = id;
  if (range->first == id) reserved_.erase(range);
  return true;
}

}  // namespace troupe::world
