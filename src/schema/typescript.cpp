#include "schema/typescript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "schema/atoms.hpp"

namespace troupe::schema {
namespace {

constexpr std::string_view heading = R"(// Written by `troupe schema`. Change the schema files, and not this.

/** Components' data, by qualified name. */
export type Entity = { [Name in keyof Components]?: Components[Name]["data"] };
)";

/// An object type with a line for each member.
template <class Member, class Spell>
std::string block(const std::vector<Member>& members, std::string_view indent, std::string_view if_empty,
                  const Spell& spell) {
  if (members.empty()) return std::string(if_empty);
  std::string text = "{\n";
  for (const Member& member : members)
    text += fmt::format("{}  {}: {};\n", indent, member.name, spell(member));
  return fmt::format("{}{}}}", text, indent);
}

class TypeScriptWriter {
 public:
  std::string write(const Schema& schema) {
    std::string text(heading);
    std::string components;
    for (const File& file : schema.files()) {
      for (const Enum& enumeration : file.enums) text += declare(enumeration.name, union_of(enumeration));
      for (const Type& type : file.types) text += declare(type.name, record_of(type));
      for (const Component& component : file.components) {
        text += declare(component.name,
                        component.data.name.empty() ? record_of(component.own) : atom(component.data));
        components += describe(component);
      }
    }
    return fmt::format("{}\nexport interface Components {{\n{}}}\n", text, components);
  }

 private:
  /// `a_b_C` for `a.b.C`, which can be no reserved word. A name that would clash gets a `$`.
  const std::string& identifier(const std::string& qualified) {
    std::string& name = identifiers_[qualified];
    if (!name.empty()) return name;
    name = qualified;
    std::replace(name.begin(), name.end(), '.', '_');
    while (!taken_.insert(name).second) name += '$';
    return name;
  }

  std::string declare(const std::string& qualified, std::string_view type) {
    return fmt::format("\nexport type {} = {};\n", identifier(qualified), type);
  }

  std::string atom(const Atom& atom) {
    const std::string_view primitive = traits(atom.kind).typescript;
    return primitive.empty() ? identifier(atom.name) : std::string(primitive);
  }

  std::string shaped(const Field& field) {
    std::string value = atom(field.value);
    switch (field.shape) {
      case Field::Shape::singular: return value;
      case Field::Shape::option: return value + " | null";
      case Field::Shape::list: return value + "[]";
      default: return fmt::format("{{ key: {}; value: {} }}[]", atom(field.key), value);
    }
  }

  static std::string union_of(const Enum& enumeration) {
    std::string text;
    for (const EnumValue& value : enumeration.values)
      text += fmt::format(R"({}"{}")", text.empty() ? "" : " | ", value.name);
    return text.empty() ? "never" : text;
  }

  std::string record_of(const Type& type) {
    return block(type.fields, "", "Record<string, never>", [&](const Field& field) { return shaped(field); });
  }

  std::string describe(const Component& component) {
    constexpr std::string_view none = "Record<never, never>";
    const std::string events =
        block(component.events, "    ", none, [&](const Event& event) { return atom(event.payload); });
    const std::string commands = block(component.commands, "    ", none, [&](const Command& command) {
      const std::string request = atom(command.request);
      return fmt::format("{{ request: {}; response: {} }}", request, atom(command.response));
    });
    return fmt::format(
        "  \"{}\": {{\n    id: {};\n    data: {};\n    events: {};\n    commands: {};\n  }};\n",
        component.name, component.id, identifier(component.name), events, commands);
  }

  std::map<std::string, std::string> identifiers_;
  std::set<std::string> taken_;
};

}  // namespace

std::string typescript_of(const Schema& schema) {
  return TypeScriptWriter().write(schema);
}

}  // namespace troupe::schema
