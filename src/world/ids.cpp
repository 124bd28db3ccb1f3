#include "world/ids.hpp"

#include <fmt/core.h>

namespace troupe::world {
namespace {

constexpr std::uint32_t most_at_once = 1'000'000;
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

bool Ids::claim(EntityId id, Time now) {
  expire(now);
  auto range = reserved_.upper_bound(id);
  if (range == reserved_.begin() || (--range)->second.end <= id) return false;
  if (id + 1 < range->second.end) reserved_.emplace(id + 1, range->second);
  range->second.end = id;
  if (range->first == id) reserved_.erase(range);
  return true;
}

}  // namespace troupe::world
