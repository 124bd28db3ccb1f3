#include "schema/lookup.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "troupe/schema/values.hpp"

namespace troupe::schema {
namespace {

constexpr std::string_view no_component = "the schema has no component";

}  // namespace

Result<const Component*> find_component(const Schema& schema, ComponentId id) {
  if (const Component* component = schema.component(id)) return component;
  return failure("", fmt::format("{} {}", no_component, id));
}

Result<const Component*> find_component(const Schema& schema, std::string_view qualified) {
  if (const Component* component = schema.component(qualified)) return component;
  std::vector<std::string_view> names;
  for (const File& file : schema.files()) {
    for (const Component& component : file.components) names.push_back(component.name);
  }
  return failure("", fmt::format("{} {}", no_component, in_quotes(qualified)),
                 did_you_mean(qualified, names));
}

bool is_missing_component(const Diagnostic& fault) {
  return fault.cause.starts_with(no_component);
}

Result<const Type*> find_type(const Schema& schema, std::string_view qualified) {
  if (const Type* type = schema.type(qualified)) return type;
  return failure("", "the schema has no type " + in_quotes(qualified));
}

tl::unexpected<Diagnostic> within(std::string_view outer, Diagnostic inner) {
  const bool needs_dot = !inner.place.empty() && !inner.place.starts_with('[');
  inner.place.insert(0, fmt::format("{}{}", outer, needs_dot ? "." : ""));
  return failure(std::move(inner));
}

void prefix_place(Diagnostic& diagnostic, std::string_view place) {
  diagnostic.place.insert(0, fmt::format("{}{}", place, diagnostic.place.empty() ? "" : ", "));
}

Result<Entity> normalise_entity(const Schema& schema, Entity entity) {
  for (auto& [id, data] : entity.components) {
    auto canonical = normalise(schema, id, data);
    if (!canonical) return failure(std::move(canonical.error()));
    data = std::move(*canonical);
  }
  return entity;
}

std::string element(std::size_t index) {
  return fmt::format("[{}]", index);
}

}  // namespace troupe::schema
