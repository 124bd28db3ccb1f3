#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/vector/lane.hpp"
#include "formats/vector/trace.hpp"

// One key of Anki's JSON to and from one item of a score.
//
// Many spellings of a key give the same item. `plain_key` writes the commonest, and an imported item keeps in
// its extras only how its own key differed from that, so that most have no extras.

namespace troupe::vector {

/// The member of an `Extras` that is this format's.
inline constexpr std::string_view extras_name = "vector";

/// Forgives whatever can be understood, whether or not the robot would. The item has no extras.
[[nodiscard]] Result<Item> read_key(Kind kind, const Json& key);

Json::Object plain_key(Kind kind, const Item& item);

/// Gives `item`, which was read from `key`, the extras that bring `key` back.
void remember_spelling(Kind kind, const Json& key, Encoding encoding, Item& item);

/// The key as it was imported, if that still says what the item does and the robot accepts it. Otherwise the
/// plain key, with the imported members that mean nothing to either.
Json write_key(Kind kind, const Item& item, Encoding encoding, Trace& trace);

/// The fields that the robot's JSON loader requires and that `key` lacks in any letter case.
std::vector<std::string_view> missing_fields(Kind kind, const Json& key);

/// Empty if it has none that a score can hold.
std::optional<Time> time_of_key(const Json& key);

/// The clip, the track, and the time of `key` or else its line.
std::string place_of_key(std::string_view clip, std::string_view track, const Json& key);

/// `eye` with the values that the robot supplies for those that it lacks. One that is too long is left so.
Json::Array padded_eye(Json::Array eye);

}  // namespace troupe::vector
