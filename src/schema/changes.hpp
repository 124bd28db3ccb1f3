#pragma once

#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/schema/entity.hpp"

// What can be done to entities and updates with no schema.

namespace troupe::schema {

/// A message whose field numbers are component ids.
std::string pack(const Components& components);
[[nodiscard]] Result<Components> unpack(std::string_view message);

/// Fields come out in order of id.
void apply(const Update& update, std::string& data);

/// Leaves the cleared ids in order, each once, and none that the update also sets.
void tidy_cleared(Update& update);

/// Makes `earlier` do what it did and then what `later` does.
void merge(Update& earlier, const Update& later);

/// The update that turns `before` into `after`. It holds every field of `after`.
Update replacement(std::string_view before, std::string_view after);

}  // namespace troupe::schema
