#pragma once

#include <string_view>

#include "base/text.hpp"
#include "troupe/schema/schema.hpp"

// What the readers and writers of values share.

namespace troupe::schema {

inline constexpr std::string_view entity_id_member = "__entity_id";

/// The fields of a map's entry.
inline constexpr std::uint32_t map_key = 1;
inline constexpr std::uint32_t map_value = 2;

/// Each fails with a message that names what the schema lacks.
[[nodiscard]] Result<const Component*> find_component(const Schema& schema, ComponentId id);
[[nodiscard]] Result<const Component*> find_component(const Schema& schema, std::string_view qualified);
[[nodiscard]] Result<const Type*> find_type(const Schema& schema, std::string_view qualified);

/// Whether it comes from `find_component`, so that a command can say how to supply one.
bool is_missing_component(const Diagnostic& fault);

/// A remedy, if `name` looks like a misspelling of one of `members`.
template <class Member>
std::string suggest(std::string_view name, const std::vector<Member>& members) {
  std::vector<std::string_view> names;
  names.reserve(members.size());
  for (const Member& member : members) names.push_back(member.name);
  return did_you_mean(name, names);
}

/// The failure of something that lies in `outer`, which goes to the front of its place.
tl::unexpected<Diagnostic> within(std::string_view outer, Diagnostic inner);

/// `result`, with any failure placed within `outer`.
template <class T>
Result<T> within(std::string_view outer, Result<T> result) {
  if (result) return result;
  return within(outer, std::move(result.error()));
}

/// Puts a place such as `line 3` or `entity 7` before the one that it has.
void prefix_place(Diagnostic& diagnostic, std::string_view place);

/// Normalises every component.
[[nodiscard]] Result<Entity> normalise_entity(const Schema& schema, Entity entity);

/// The step to an element of a list: `[3]`.
std::string element(std::size_t index);

}  // namespace troupe::schema
