#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "net/allowance.hpp"
#include "net/logins.hpp"

namespace troupe::net {

/// What one worker may yet send.
struct Budget {
  Budget(const ClientLimits& limits, Time now);

  [[nodiscard]] bool is_full(Time now) const;

  Allowance messages;
  Allowance bytes;
  Allowance hellos;
};

/// Keeps budgets from one connection to the next, so that coming back gains a worker nothing.
class Budgets {
 public:
  /// For a connection to hold while it lasts, less one Hello. Null if there is no Hello left.
  /// A worker id has one budget. A token without an id has one for each connection that it has had at once.
  [[nodiscard]] std::shared_ptr<Budget> take(const Pass& pass, Time now);

 private:
  void forget_full_ones(Time now);

  std::map<std::string, std::vector<std::shared_ptr<Budget>>> of_holder_;
  Time last_sweep_;
};

}  // namespace troupe::net
