#include "troupe/schema/values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "schema/changes.hpp"
#include "schema/lookup.hpp"
#include "schema/normaliser.hpp"

namespace troupe::schema {
namespace {

Result<Update> normalise_update(const Schema& schema, const Component& component, const Update& update) {
  const Type& type = *component.data.type;
  for (const std::uint32_t id : update.cleared) {
    const Field* field = type.field(id);
    if (field == nullptr) return failure("", fmt::format("there is no field {} to clear", id));
    if (field->shape == Field::Shape::singular)
      return failure(field->name, "only an option, a list or a map can be cleared");
  }
  std::vector<std::uint32_t> cleared = update.cleared;
  auto fields = Normaliser(schema).changes(type, update.fields, cleared);
  if (!fields) return failure(fields.error());
  auto events = Normaliser(schema).events(component, update.events);
  if (!events) return failure(events.error());
  Update result{std::move(*fields), std::move(cleared), std::move(*events)};
  tidy_cleared(result);
  return result;
}

Result<std::string> normalise_payload(const Schema& schema, ComponentId id, std::uint32_t index,
                                      Atom Command::*side, std::string_view payload) {
  return find_component(schema, id).and_then([&](const Component* component) -> Result<std::string> {
    if (index == 0 || index > component->commands.size())
      return failure(component->name, fmt::format("there is no command {}", index));
    const Command& command = component->commands[index - 1];
    return within(component->name,
                  within(command.name, Normaliser(schema).value(*(command.*side).type, payload)));
  });
}

}  // namespace

Result<std::string> normalise(const Schema& schema, ComponentId id, std::string_view data) {
  return find_component(schema, id).and_then([&](const Component* component) {
    return within(component->name, Normaliser(schema).value(*component->data.type, data));
  });
}

Result<std::string> normalise(const Schema& schema, std::string_view type, std::string_view data) {
  return find_type(schema, type).and_then([&](const Type* found) {
    return within(type, Normaliser(schema).value(*found, data));
  });
}

Result<Update> normalise(const Schema& schema, ComponentId id, const Update& update) {
  return find_component(schema, id).and_then([&](const Component* component) {
    return within(component->name, normalise_update(schema, *component, update));
  });
}

Result<std::string> normalise_request(const Schema& schema, ComponentId id, std::uint32_t command,
                                      std::string_view payload) {
  return normalise_payload(schema, id, command, &Command::request, payload);
}

Result<std::string> normalise_response(const Schema& schema, ComponentId id, std::uint32_t command,
                                       std::string_view payload) {
  return normalise_payload(schema, id, command, &Command::response, payload);
}

std::string without_transient(const Schema& schema, ComponentId id, std::string_view data) {
  if (const Component* component = schema.component(id);
      component != nullptr && component->may_hold_transient) {
    auto emptied = Normaliser(schema, Normaliser::Transient::emptied).value(*component->data.type, data);
    if (emptied) return std::move(*emptied);
  }
  return std::string(data);
}

}  // namespace troupe::schema
