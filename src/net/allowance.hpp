#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "troupe/base/time.hpp"

namespace troupe::net {

/// Of a rate that is given by the second, this many seconds' worth may come at once.
inline constexpr std::size_t burst_seconds = 3;

/// How often allowances that are full again are forgotten.
inline constexpr Time sweep_interval = milliseconds(10'000);

/// A limit on a rate. What is not spent is saved, up to `most`, which it also starts with.
class Allowance {
 public:
  Allowance(double per_second, double most, Time now)
      : per_second_(per_second), most_(most), left_(most), since_(now) {}

  /// Spends nothing, and is false, if too little is left.
  [[nodiscard]] bool spend(double amount, Time now) {
    left_ = left_at(now);
    since_ = std::max(since_, now);
    if (amount > left_) return false;
    left_ -= amount;
    return true;
  }

  [[nodiscard]] bool is_full(Time now) const { return left_at(now) >= most_; }

 private:
  [[nodiscard]] double left_at(Time now) const {
    return std::min(most_, left_ + per_second_ * std::max(0.0, (now - since_).seconds()));
  }

  double per_second_;
  double most_;
  double left_;
  Time since_;
};

/// The same for each address.
class Allowances {
 public:
  Allowances(double per_second, double most) : fresh_(per_second, most, {}) {}

  [[nodiscard]] bool spend_one(const std::string& address, Time now) {
    if (now - last_sweep_ > sweep_interval) {
      last_sweep_ = now;
      std::erase_if(of_address_, [&](const auto& entry) { return entry.second.is_full(now); });
    }
    return of_address_.try_emplace(address, fresh_).first->second.spend(1, now);
  }

 private:
  Allowance fresh_;
  std::map<std::string, Allowance> of_address_;
  Time last_sweep_;
};

}  // namespace troupe::net
