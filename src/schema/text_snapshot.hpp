#pragma once

#include <string_view>
#include <vector>

#include "troupe/schema/schema.hpp"

namespace troupe::schema {

/// The oldest form of snapshot, which is protobuf's text format.
[[nodiscard]] Result<std::vector<Entity>> read_text_snapshot(const Schema& schema, std::string_view text);

}  // namespace troupe::schema
