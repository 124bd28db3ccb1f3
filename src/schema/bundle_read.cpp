#include <algorithm>
#include <limits>

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "schema/atoms.hpp"
#include "schema/unit.hpp"

namespace troupe::schema {
namespace {

/// Turns a bundle's files back into units, so that they are checked and linked as sources are.
class BundleReader {
 public:
  Result<std::vector<Unit>> read(const Json& bundle) {
    JsonFields fields(bundle, "a bundle", fault_);
    fields.require("schemaFiles");
    auto units = each(fields, "schemaFiles", &BundleReader::unit);
    if (fault_) return failure(*fault_);
    return units;
  }

 private:
  template <class Item>
  std::vector<Item> each(JsonFields& owner, std::string_view name,
                         Item (BundleReader::*read_one)(JsonFields&)) {
    std::vector<Item> items;
    for (const Json& json : owner.list(name)) {
      JsonFields fields(json, "an item of a bundle", fault_);
      items.push_back((this->*read_one)(fields));
    }
    return items;
  }

  /// The members of a required object.
  JsonFields inside(JsonFields& owner, std::string_view name) {
    const Json* json = owner.require(name);
    return {json != nullptr ? *json : no_members_, "an item of a bundle", fault_};
  }

  static std::uint32_t whole(JsonFields& fields, std::string_view name) {
    return static_cast<std::uint32_t>(fields.integer(name, 0, std::numeric_limits<std::uint32_t>::max()));
  }

  Place place(JsonFields& fields) {
    if (fields.take("sourceReference") == nullptr) return {};
    JsonFields reference = inside(fields, "sourceReference");
    return {whole(reference, "line"), whole(reference, "column")};
  }

  Declaration declaration(JsonFields& fields, std::string_view name) {
    const auto annotations = fields.list("annotations");
    return {fields.string(name), place(fields), {annotations.begin(), annotations.end()}};
  }

  /// A bundle's names are qualified, which is what a leading dot says.
  static Atom named(JsonFields& fields, std::string_view name) { return {.name = "." + fields.string(name)}; }

  Atom atom(JsonFields& owner, std::string_view name) {
    JsonFields fields = inside(owner, name);
    const Json* primitive = fields.take("primitive");
    if (primitive == nullptr) return named(fields, fields.take("enum") != nullptr ? "enum" : "type");
    for (const AtomTraits& known : primitives()) {
      if (*primitive == Json(known.bundle_name)) return {.name = std::string(known.keyword)};
    }
    fields.fail_type("primitive", *primitive, "the name of a primitive");
    return {};
  }

  Field field(JsonFields& fields) {
    Field field{declaration(fields, "name"), whole(fields, "fieldId")};
    field.transient = fields.boolean("transient", false);
    const auto take_shape = [&](std::string_view member, Field::Shape shape, std::string_view value) {
      JsonFields type = inside(fields, member);
      field.shape = shape;
      field.value = atom(type, value);
      if (shape == Field::Shape::map) field.key = atom(type, "keyType");
      return field;
    };
    if (fields.take("optionType") != nullptr)
      return take_shape("optionType", Field::Shape::option, "innerType");
    if (fields.take("listType") != nullptr) return take_shape("listType", Field::Shape::list, "innerType");
    if (fields.take("mapType") != nullptr) return take_shape("mapType", Field::Shape::map, "valueType");
    return take_shape("singularType", Field::Shape::singular, "type");
  }

  EnumValue enum_value(JsonFields& fields) { return {declaration(fields, "name"), whole(fields, "value")}; }

  Enum enumeration(JsonFields& fields) {
    return {declaration(fields, "qualifiedName"), fields.string("outerType", ""),
            each(fields, "values", &BundleReader::enum_value)};
  }

  Type type(JsonFields& fields) {
    return {declaration(fields, "qualifiedName"), fields.string("outerType", ""),
            each(fields, "fields", &BundleReader::field)};
  }

  Event event(JsonFields& fields) { return {declaration(fields, "name"), named(fields, "type")}; }

  Command command(JsonFields& fields) {
    return {declaration(fields, "name"), named(fields, "requestType"), named(fields, "responseType")};
  }

  Component component(JsonFields& fields) {
    Component component{declaration(fields, "qualifiedName"), whole(fields, "componentId")};
    if (!fields.string("dataDefinition", "").empty()) component.data = named(fields, "dataDefinition");
    component.own.fields = each(fields, "fields", &BundleReader::field);
    component.events = each(fields, "events", &BundleReader::event);
    component.commands = each(fields, "commands", &BundleReader::command);
    return component;
  }

  Mention set_member(JsonFields& fields) { return {named(fields, "component").name, place(fields)}; }

  ComponentSet set(JsonFields& fields) {
    JsonFields list = inside(fields, "componentList");
    return {declaration(fields, "qualifiedName"), whole(fields, "componentSetId"),
            each(list, "components", &BundleReader::set_member)};
  }

  Mention imported(JsonFields& fields) { return {fields.string("path"), place(fields)}; }

  Unit unit(JsonFields& fields) {
    JsonFields package = inside(fields, "package");
    const std::string path = fields.string("canonicalPath");
    return {.file = {.path = path,
                     .package = {package.string("name"), place(package)},
                     .imports = each(fields, "imports", &BundleReader::imported),
                     .enums = each(fields, "enums", &BundleReader::enumeration),
                     .types = each(fields, "types", &BundleReader::type),
                     .components = each(fields, "components", &BundleReader::component),
                     .sets = each(fields, "componentSets", &BundleReader::set)},
            .origin = path,
            .may_use_reserved_ids = true};
  }

  std::optional<Diagnostic> fault_;
  Json no_members_ = Json::Object();
};

}  // namespace

Result<Schema> read_bundle(const Json& bundle) {
  return BundleReader().read(bundle).and_then([](std::vector<Unit> units) {
    Report report;
    return as_result(link(std::move(units), report), report);
  });
}

}  // namespace troupe::schema
