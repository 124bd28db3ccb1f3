#pragma once

#include <string>
#include <unordered_set>

#include "troupe/score/score.hpp"

namespace troupe {

/// Gives out names that no other effect or timeline has.
class FreshNames {
 public:
  explicit FreshNames(const Score& score);

  /// `wanted`, or that with a number.
  std::string claim(const std::string& wanted);

 private:
  std::unordered_set<std::string> taken_;
};

}  // namespace troupe
