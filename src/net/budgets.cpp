#include "net/budgets.hpp"

#include <algorithm>

namespace troupe::net {
namespace {

Allowance each_second(std::size_t amount, std::size_t least_at_once, Time now) {
  return {static_cast<double>(amount), static_cast<double>(std::max(amount * burst_seconds, least_at_once)),
          now};
}

bool is_idle(const std::shared_ptr<Budget>& budget) {
  return budget.use_count() == 1;
}

}  // namespace

Budget::Budget(const ClientLimits& limits, Time now)
    : messages(each_second(limits.messages_per_second, 1, now)),
      bytes(each_second(limits.bytes_per_second, 2 * limits.frame_bytes, now)),
      hellos(static_cast<double>(limits.hellos_per_minute) / 60,
             static_cast<double>(limits.hellos_per_minute), now) {}

bool Budget::is_full(Time now) const {
  return messages.is_full(now) && bytes.is_full(now) && hellos.is_full(now);
}

std::shared_ptr<Budget> Budgets::take(const Pass& pass, Time now) {
  if (now - last_sweep_ > sweep_interval) forget_full_ones(now);
  const Claims& claims = pass.token.claims;
  const bool is_shared = claims.id.empty();
  auto& budgets = of_holder_[is_shared ? pass.token.fingerprint : claims.type + ":" + claims.id];
  const auto is_free = [&](const auto& budget) { return !is_shared || is_idle(budget); };
  if (std::none_of(budgets.begin(), budgets.end(), is_free))
    budgets.push_back(std::make_shared<Budget>(pass.type.limits, now));
  for (const std::shared_ptr<Budget>& budget : budgets) {
    if (is_free(budget) && budget->hellos.spend(1, now)) return budget;
  }
  return nullptr;
}

void Budgets::forget_full_ones(Time now) {
  last_sweep_ = now;
  for (auto& [holder, budgets] : of_holder_)
    std::erase_if(budgets, [&](const auto& budget) { return is_idle(budget) && budget->is_full(now); });
  std::erase_if(of_holder_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace troupe::net
