#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "troupe/schema/schema.hpp"

// Values in the wire form and in JSON. A failure's place is the way to the value, such as
// `improbable.Position.coords.x`.

namespace troupe::schema {

/// Checks untrusted bytes, and gives their canonical form: fields in order of id, each singular field once,
/// numeric lists packed, and each key of a map once. Fields and enum values that the schema lacks are kept.
[[nodiscard]] Result<std::string> normalise(const Schema& schema, ComponentId id, std::string_view data);
[[nodiscard]] Result<std::string> normalise(const Schema& schema, std::string_view type,
                                            std::string_view data);

/// Absent fields stay absent, and those that the component lacks are skipped. Events keep their order.
[[nodiscard]] Result<Update> normalise(const Schema& schema, ComponentId id, const Update& update);

/// `command` counts from 1.
[[nodiscard]] Result<std::string> normalise_request(const Schema& schema, ComponentId id,
                                                    std::uint32_t command, std::string_view payload);
[[nodiscard]] Result<std::string> normalise_response(const Schema& schema, ComponentId id,
                                                     std::uint32_t command, std::string_view payload);

/// With every transient field emptied, at any depth. Data that the schema cannot read comes back as it is.
std::string without_transient(const Schema& schema, ComponentId id, std::string_view data);

/// JSON has no place for a field that the schema lacks. Leaving one out is a warning in `report`, if given.
[[nodiscard]] Result<Json> to_json(const Schema& schema, ComponentId id, std::string_view data,
                                   Report* report = nullptr);
[[nodiscard]] Result<Json> to_json(const Schema& schema, std::string_view type, std::string_view data,
                                   Report* report = nullptr);
/// `{"fields": {NAME: VALUE}, "events": [{NAME: VALUE}]}`. A cleared field is `[]`.
[[nodiscard]] Result<Json> to_json(const Schema& schema, ComponentId id, const Update& update,
                                   Report* report = nullptr);
/// An object with `__entity_id`, and a member for each component under its qualified name.
[[nodiscard]] Result<Json> to_json(const Schema& schema, const Entity& entity, Report* report = nullptr);

/// Each gives the canonical form. A member that is left out takes its zero value.
[[nodiscard]] Result<std::string> from_json(const Schema& schema, ComponentId id, const Json& json);
[[nodiscard]] Result<std::string> from_json(const Schema& schema, std::string_view type, const Json& json);
[[nodiscard]] Result<Update> update_from_json(const Schema& schema, ComponentId id, const Json& json);
/// Its id is 0 if there is no `__entity_id`.
[[nodiscard]] Result<Entity> entity_from_json(const Schema& schema, const Json& json);

}  // namespace troupe::schema
