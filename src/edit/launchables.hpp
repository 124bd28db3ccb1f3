#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/score.hpp"

namespace troupe::edit {

/// What a launch of one effect or timeline has when it overrides nothing, and what it may override.
struct Launchable {
  Time length;
  double magnitude = 1;
  std::optional<Time> period;  ///< Empty if it has none to override.
  bool has_duration = true;    ///< To override.
  bool is_haptic = false;
  bool is_weight = false;  ///< Its magnitude runs from 0 to 1.
};

/// Those of a score, by name. It does not refer to the score.
class Launchables {
 public:
  /// Fails with the first rule that the score breaks.
  [[nodiscard]] static Result<Launchables> of(const Score& score);

  /// One that lasts no time, if there is none of this name.
  const Launchable& operator[](const std::string& name) const;

 private:
  std::unordered_map<std::string, Launchable> named_;
};

}  // namespace troupe::edit
