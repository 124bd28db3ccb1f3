#include "schema/annotations.hpp"
#include "schema/atoms.hpp"
#include "schema/objects.hpp"

namespace troupe::schema {
namespace {

template <class Item, class Write>
Json::Array each(const std::vector<Item>& items, const Write& write) {
  Json::Array array;
  for (const Item& item : items) array.emplace_back(write(item));
  return array;
}

Json::Object member(const Declaration& declaration, Place place) {
  return with(located(place), "annotations", declaration.annotations, "name", declaration.name);
}

Json::Object definition(const Declaration& declaration) {
  return with(located(declaration.place), "annotations", declaration.annotations, "qualifiedName",
              declaration.name, "name", short_name(declaration.name));
}

Json::Object write_atom(const Atom& atom) {
  if (atom.type != nullptr) return object_of("type", atom.name);
  if (atom.enumeration != nullptr) return object_of("enum", atom.name);
  return object_of("primitive", traits(atom.kind).bundle_name);
}

Json::Object write_field(const Field& field) {
  Json::Object head = with(member(field, field.place), "fieldId", field.id, "transient", field.transient);
  const Json value = write_atom(field.value);
  switch (field.shape) {
    case Field::Shape::singular: return with(std::move(head), "singularType", object_of("type", value));
    case Field::Shape::option: return with(std::move(head), "optionType", object_of("innerType", value));
    case Field::Shape::list: return with(std::move(head), "listType", object_of("innerType", value));
    default:
      return with(std::move(head), "mapType",
                  object_of("keyType", write_atom(field.key), "valueType", value));
  }
}

Json::Object write_enum(const Enum& enumeration) {
  const auto write_value = [](const EnumValue& value) {
    return with(member(value, value.place), "value", value.number);
  };
  return with(definition(enumeration), "outerType", enumeration.outer, "values",
              each(enumeration.values, write_value));
}

Json::Object write_type(const Type& type) {
  return with(definition(type), "outerType", type.outer, "fields", each(type.fields, write_field));
}

Json::Object write_component(const Component& component) {
  const auto write_event = [&](const Event& event) {
    return with(member(event, event.place), "type", event.payload.name, "eventIndex",
                &event - component.events.data() + 1);
  };
  // SpatialOS gives a command the place of its component.
  const auto write_command = [&](const Command& command) {
    return with(member(command, component.place), "requestType", command.request.name, "responseType",
                command.response.name, "commandIndex", &command - component.commands.data() + 1);
  };
  return with(definition(component), "componentId", component.id, "dataDefinition", component.data.name,
              "fields", each(component.own.fields, write_field), "events",
              each(component.events, write_event), "commands", each(component.commands, write_command));
}

Json::Object write_set(const ComponentSet& set) {
  const auto write_member = [](const Mention& one) {
    return with(located(one.place), "component", one.name);
  };
  return with(definition(set), "componentSetId", set.id, "componentList",
              object_of("components", each(set.components, write_member)));
}

Json::Object write_file(const File& file) {
  const auto write_import = [](const Mention& one) { return with(located(one.place), "path", one.name); };
  Json::Object object = object_of(
      "canonicalPath", file.path, "package", with(located(file.package.place), "name", file.package.name),
      "imports", each(file.imports, write_import), "enums", each(file.enums, write_enum), "types",
      each(file.types, write_type), "components", each(file.components, write_component));
  // Bundles from before there were sets have no such member.
  if (!file.sets.empty()) set(object, "componentSets", each(file.sets, write_set));
  return object;
}

}  // namespace

Json bundle_of(const Schema& schema) {
  Json::Array files;
  for (const File& file : schema.files()) files.emplace_back(write_file(file));
  return object_of("schemaFiles", std::move(files));
}

}  // namespace troupe::schema
