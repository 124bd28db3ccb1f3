#pragma once

#include <span>
#include <vector>

#include "base/asset.hpp"
#include "schema/unit.hpp"

namespace troupe::schema {

/// The files under src/schema/library/, sorted by path.
std::span<const Asset> library();

enum class Library { standard, whole_world };

/// Adds the built-in files that `units` need. A world depends on what those define, so a unit's own copy of
/// a definition gives way to the built-in one.
void add_library(std::vector<Unit>& units, Library wanted, Report& report);

}  // namespace troupe::schema
