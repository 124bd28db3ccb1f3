#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "schema/escapes.hpp"
#include "schema/syntax.hpp"
#include "schema/unit.hpp"

namespace troupe::schema {
namespace {

using Form = Literal::Form;
using Kind = Syntax::Kind;

// Every definition holds its qualified name, so long ones would cost memory out of all proportion.
constexpr std::size_t longest_name = 1000;

std::string plain_path(std::string_view path) {
  return paths::normal(paths::with_forward_slashes(std::string(path)));
}

/// As UTF-8, with a lone carriage return made a line's end.
std::string plain_text(std::string_view bytes) {
  std::string text = decode_text(bytes);
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

std::string_view between_quotes(const Syntax& string) {
  return string.text.substr(1, string.text.size() - 2);
}

Mention mention(const Syntax& name) {
  return {std::string(name.text), name.place};
}

Atom atom(const Syntax& name) {
  return {.name = std::string(name.text), .place = name.place};
}

/// Turns a syntax tree into a unit.
class TreeReader {
 public:
  TreeReader(Unit& unit, Findings findings) : unit_(unit), findings_(findings) {}

  void read_file(const Syntax& file) {
    const std::string_view package = file.children[0].children[0].text;
    for (const Syntax& node : file.children) {
      if (node.kind == Kind::package) {
        unit_.file.package = {std::string(package), node.place};
      } else if (node.kind == Kind::import_line) {
        unit_.file.imports.push_back({plain_path(between_quotes(node.children[0])), node.place});
      } else {
        read_definition(node, package, {});
      }
    }
  }

 private:
  void read_definition(const Syntax& node, std::string_view scope, std::string_view outer) {
    if (node.kind == Kind::annotation) return read_annotation(node);
    const std::string_view name = node.children[0].text;
    if (scope.size() + 1 + name.size() > longest_name) {
      return findings_.error(
          node.place, fmt::format("the qualified name is past the limit of {} characters", longest_name));
    }
    const Declaration declaration = declare(node, fmt::format("{}.{}", scope, name));
    if (node.kind == Kind::enumeration) read_enum(node, {declaration, std::string(outer)});
    if (node.kind == Kind::type) read_type(node, {declaration, std::string(outer)});
    if (node.kind == Kind::component) read_component(node, {declaration});
    if (node.kind == Kind::set) read_set(node, {declaration});
  }

  void read_enum(const Syntax& node, Enum enumeration) {
    for (const Syntax& member : after_name(node)) {
      if (member.kind == Kind::annotation) {
        read_annotation(member);
      } else {
        enumeration.values.push_back({declare(member, member.children[0].text), whole(member.children[1])});
      }
    }
    unit_.file.enums.push_back(std::move(enumeration));
  }

  void read_type(const Syntax& node, Type type) {
    const std::size_t index = unit_.file.types.size();  // It comes before those that it holds.
    unit_.file.types.emplace_back();
    for (const Syntax& member : after_name(node)) {
      if (member.kind == Kind::field) {
        type.fields.push_back(field(member));
      } else {
        read_definition(member, type.name, type.name);
      }
    }
    unit_.file.types[index] = std::move(type);
  }

  void read_component(const Syntax& node, Component component) {
    bool has_id = false;
    for (const Syntax& member : after_name(node)) {
      const std::vector<Syntax>& parts = member.children;
      switch (member.kind) {
        case Kind::id:
          if (std::exchange(has_id, true)) findings_.error(member.place, "the component has an id already");
          component.id = whole(parts[0]);
          break;
        case Kind::data:
          if (!component.data.name.empty())
            findings_.error(member.place, "the component has its data already");
          component.data = atom(parts[0]);
          break;
        case Kind::event: component.events.push_back({declare(member, parts[1].text), atom(parts[0])}); break;
        case Kind::command:
          component.commands.push_back({declare(member, parts[1].text), atom(parts[2]), atom(parts[0])});
          break;
        case Kind::field: component.own.fields.push_back(field(member)); break;
        default: read_annotation(member);
      }
    }
    if (!has_id) findings_.error(node.place, "the component has no id", "add a line such as \"id = 1000;\"");
    unit_.file.components.push_back(std::move(component));
  }

  void read_set(const Syntax& node, ComponentSet set) {
    set.id = whole(node.children[1].children[0]);
    for (const Syntax& name : after_name(node).subspan(1)) set.components.push_back(mention(name));
    unit_.file.sets.push_back(std::move(set));
  }

  Field field(const Syntax& node) {
    const bool transient = node.children[0].kind == Kind::transient;
    const auto parts = std::span(node.children).subspan(transient ? 1 : 0);
    const Syntax& type = parts[0];
    Field field{declare(node, parts[1].text), whole(parts[2]), Field::Shape::singular, transient};
    field.value = atom(type.kind == Kind::name ? type : type.children.back());
    if (type.kind == Kind::option_of) field.shape = Field::Shape::option;
    if (type.kind == Kind::list_of) field.shape = Field::Shape::list;
    if (type.kind == Kind::map_of) {
      field.shape = Field::Shape::map;
      field.key = atom(type.children[0]);
    }
    return field;
  }

  void read_annotation(const Syntax& node) {
    pending_.push_back(literal(node.children[0]));
    pending_.back().label.place = node.place;
  }

  Literal literal(const Syntax& node) {
    switch (node.kind) {
      case Kind::number: return {Form::number, node.place, std::string(node.text)};
      case Kind::string: return {Form::string, node.place, string(node)};
      case Kind::list: return {Form::list, node.place, {}, literals(node.children)};
      case Kind::map: return {Form::map, node.place, {}, literals(node.children)};
      case Kind::instance:
        return {Form::instance, node.place, std::string(node.children[0].text), literals(after_name(node))};
      default: return {Form::name, node.place, std::string(node.text)};
    }
  }

  std::vector<Literal> literals(std::span<const Syntax> nodes) {
    std::vector<Literal> items;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      Mention label = nodes[i].kind == Kind::label ? mention(nodes[i++]) : Mention{{}, nodes[i].place};
      items.emplace_back(literal(nodes[i])).label = std::move(label);
    }
    return items;
  }

  std::string string(const Syntax& node) {
    auto bytes = unescape(between_quotes(node));
    if (!bytes) findings_.error(node.place, bytes.error().cause, bytes.error().remedy);
    return std::move(bytes).value_or("");
  }

  std::uint32_t whole(const Syntax& node) {
    std::uint32_t number = 0;
    if (std::from_chars(node.text.data(), node.text.data() + node.text.size(), number).ec != std::errc())
      findings_.error(node.place, in_quotes(node.text) + " does not fit in 32 bits");
    return number;
  }

  /// Gives it the annotations that came just before.
  Declaration declare(const Syntax& node, std::string_view name) {
    if (!pending_.empty()) unit_.annotations[node.place] = std::exchange(pending_, {});
    return {std::string(name), node.place};
  }

  static std::span<const Syntax> after_name(const Syntax& node) {
    return std::span(node.children).subspan(1);
  }

  Unit& unit_;
  Findings findings_;
  std::vector<Literal> pending_;
};

}  // namespace

std::optional<Unit> parse(const Source& source, Report& report) {
  Unit unit{.file = {.path = plain_path(source.path)},
            .origin = source.origin.empty() ? source.path : source.origin};
  const std::string text = plain_text(source.text);
  const auto tree = parse_syntax(text);
  if (!tree) {
    report.items.emplace_back(tree.error()).file = unit.origin;
    return std::nullopt;
  }
  const std::size_t earlier = report.items.size();
  TreeReader(unit, {unit.origin, report}).read_file(*tree);
  return report.items.size() == earlier ? std::optional(std::move(unit)) : std::nullopt;
}

}  // namespace troupe::schema
