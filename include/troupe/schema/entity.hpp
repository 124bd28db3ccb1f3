#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace troupe::schema {

using EntityId = std::int64_t;  ///< Those of real entities are above 0.
using ComponentId = std::uint32_t;

/// Each component's data, in the wire form.
using Components = std::map<ComponentId, std::string>;

struct Entity {
  EntityId id = 0;
  Components components;

  bool operator==(const Entity&) const = default;
};

/// A change to one component, in the wire form.
struct Update {
  std::string fields;                  ///< Each replaces that field whole.
  std::vector<std::uint32_t> cleared;  ///< The ids of options, lists and maps that become empty.
  std::string events;                  ///< A message whose field numbers are event indexes.

  bool operator==(const Update&) const = default;
};

}  // namespace troupe::schema
