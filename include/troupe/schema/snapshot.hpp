#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/schema/schema.hpp"

// Snapshots, without the gzip that wraps a binary one in its file.

namespace troupe::schema {

/// Reads the binary, the JSON or the older text form, told apart by content. The binary form needs no schema,
/// and its components come as they are, unchecked.
[[nodiscard]] Result<std::vector<Entity>> read_snapshot(const Schema& schema, std::string_view bytes);

std::string binary_snapshot(std::span<const Entity> entities);

/// An array of entities. A component that the schema lacks is an error, and a field is a warning.
[[nodiscard]] Result<std::string> json_snapshot(const Schema& schema, std::span<const Entity> entities,
                                                Report& report);

}  // namespace troupe::schema
