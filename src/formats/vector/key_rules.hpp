#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/vector/lane.hpp"

// What the robot makes of one key, whatever the keys around it.

namespace troupe::vector {

/// Each is a clause, so that all of a key's can be told in one message.
struct Findings {
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
};

/// "the speed of 400 mm/s is clamped to 220 mm/s". Empty if `value` is in range.
std::optional<std::string> clamping_of(std::string_view what, double value, Range range,
                                       std::string_view unit);

/// What is said of a sprite that is not opaque.
std::string ignored_opacity(const SpriteKey& sprite);

/// The faults that another spelling of the same item would not have.
Findings judge_spelling(Kind kind, const Json& key, Encoding encoding);

/// Adds the faults of the item itself, other than `has_excess_probability`.
void judge_item(Kind kind, const Item& item, Findings& findings);

/// Whether a group of `key`, which is `item`, states probabilities that add up to more than 1 as the robot
/// adds them. Only its JSON loader minds.
bool has_excess_probability(const Json& key, const Item& item);

}  // namespace troupe::vector
