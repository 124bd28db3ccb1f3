#include "schema/annotations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/text.hpp"
#include "schema/atoms.hpp"
#include "schema/objects.hpp"

namespace troupe::schema {
namespace {

using Form = Literal::Form;
using AtomKind = Atom::Kind;
using Wanted = Names::Wanted;

Json value_at(Place place, std::string_view member, Json content) {
  return with(located(place), member, std::move(content));
}

bool is_word(const Literal& literal, std::string_view word) {
  return literal.form == Form::name && literal.text == word;
}

/// Evaluates literals in one scope. What it gives after an error is never used.
class Evaluator {
 public:
  Evaluator(const Names& names, const Findings& findings, std::string_view scope)
      : names_(names), findings_(findings), scope_(scope) {}

  [[nodiscard]] Json annotation(const Literal& literal) const {
    return value_at(literal.label.place, "typeValue", instance(literal, nullptr));
  }

 private:
  [[nodiscard]] Json refuse(const Literal& literal, std::string_view wanted) const {
    findings_.error(literal.place, fmt::format("this must be {}", wanted));
    return {};
  }

  /// Of any type, if `wanted` is null.
  [[nodiscard]] Json instance(const Literal& literal, const Type* wanted) const {
    const Symbol* symbol = names_.find({literal.text, literal.place}, scope_, Wanted::type);
    if (symbol == nullptr) return {};
    const Type& type = *symbol->as<Type>();
    if (wanted != nullptr && wanted != &type) return refuse(literal, "an instance of " + wanted->name);
    const auto given = arguments(literal, type);
    Json::Array fields;
    for (std::size_t i = 0; i < given.size(); ++i) {
      const Field& field = type.fields[i];
      fields.emplace_back(
          with(located(given[i]->label.place), "name", field.name, "value", value(*given[i], field)));
    }
    return object_of("type", type.name, "fields", std::move(fields));
  }

  /// One for each field, in the fields' order; or none, after an error.
  [[nodiscard]] std::vector<const Literal*> arguments(const Literal& literal, const Type& type) const {
    std::map<std::string_view, const Literal*> by_name;
    for (const Field& field : type.fields) by_name[field.name] = nullptr;
    for (std::size_t i = 0; i < literal.items.size(); ++i) {
      if (!place_argument(literal, i, type, by_name)) return {};
    }
    std::vector<const Literal*> ordered;
    for (const Field& field : type.fields) {
      if (ordered.emplace_back(by_name[field.name]) != nullptr) continue;
      findings_.error(literal.place,
                      fmt::format("{} needs a value for {}", type.name, in_quotes(field.name)));
      return {};
    }
    return ordered;
  }

  bool place_argument(const Literal& literal, std::size_t index, const Type& type,
                      std::map<std::string_view, const Literal*>& by_name) const {
    const Mention& label = literal.items[index].label;
    const auto fail = [&](std::string cause) {
      findings_.error(label.place, std::move(cause));
      return false;
    };
    if (label.name.empty() != literal.items[0].label.name.empty())
      return fail("arguments must be all named or all in order");
    if (label.name.empty() && index >= type.fields.size())
      return fail(fmt::format("{} has no field left for this argument", type.name));
    const auto slot = by_name.find(label.name.empty() ? type.fields[index].name : label.name);
    if (slot == by_name.end())
      return fail(fmt::format("{} has no field {}", type.name, in_quotes(label.name)));
    if (slot->second != nullptr) return fail(in_quotes(label.name) + " is given twice");
    slot->second = &literal.items[index];
    return true;
  }

  [[nodiscard]] Json value(const Literal& literal, const Field& field) const {
    const Place place = literal.label.place;
    switch (field.shape) {
      case Field::Shape::singular: return atom(literal, field.value, place);
      case Field::Shape::option:
        if (is_word(literal, "_")) return value_at(place, "optionValue", Json::Object());
        // SpatialOS gives an option's content no place.
        return value_at(place, "optionValue", object_of("value", atom(literal, field.value, {})));
      case Field::Shape::list: return value_at(place, "listValue", list(literal, field));
      default: return value_at(place, "mapValue", map(literal, field));
    }
  }

  [[nodiscard]] Json list(const Literal& literal, const Field& field) const {
    if (literal.form != Form::list) return refuse(literal, "a list, in [ and ]");
    Json::Array values;
    for (const Literal& item : literal.items) values.push_back(atom(item, field.value, item.place));
    return object_of("values", std::move(values));
  }

  [[nodiscard]] Json map(const Literal& literal, const Field& field) const {
    if (literal.form != Form::map) return refuse(literal, "a map, in { and }");
    Json::Array entries;
    for (std::size_t i = 0; i < literal.items.size(); i += 2) {
      const Literal& key = literal.items[i];
      const Literal& item = literal.items[i + 1];
      Json::Object entry = object_of("key", atom(key, field.key, key.place));
      entries.emplace_back(with(std::move(entry), "value", atom(item, field.value, item.place)));
    }
    return object_of("values", std::move(entries));
  }

  [[nodiscard]] Json atom(const Literal& literal, const Atom& type, Place place) const {
    return value_at(place, traits(type.kind).value_name, content(literal, type));
  }

  [[nodiscard]] Json content(const Literal& literal, const Atom& type) const {
    const bool is_string = literal.form == Form::string;
    const bool is_named = literal.form == Form::name || literal.form == Form::instance;
    switch (type.kind) {
      case AtomKind::entity: return refuse(literal, "left empty, since an annotation cannot hold an Entity");
      case AtomKind::type:
        return is_named ? instance(literal, type.type) : refuse(literal, "an instance of " + type.name);
      case AtomKind::enumeration: return enum_value(literal, type);
      case AtomKind::string:
        return is_string && is_utf8(literal.text) ? literal.text : refuse(literal, "a string of UTF-8");
      case AtomKind::bytes: return is_string ? to_base64(literal.text) : refuse(literal, "a string");
      case AtomKind::boolean:
        if (!is_word(literal, "true") && !is_word(literal, "false")) return refuse(literal, "true or false");
        return is_word(literal, "true");
      default: return number(literal, type);
    }
  }

  [[nodiscard]] Json enum_value(const Literal& literal, const Atom& type) const {
    const std::string wanted = fmt::format("written as {}.VALUE", type.name);
    if (literal.form != Form::name || scope_of(literal.text).empty()) return refuse(literal, wanted);
    const Mention mention{std::string(scope_of(literal.text)), literal.place};
    const Symbol* symbol = names_.find(mention, scope_, Wanted::enumeration);
    if (symbol == nullptr) return {};
    if (symbol->definition != type.enumeration) return refuse(literal, wanted);
    const std::string_view name = short_name(literal.text);
    if (const auto known = number_from_json(type, name); !known)
      findings_.error(literal.place, known.error().cause, known.error().remedy);
    return object_of("enum", type.name, "value", name);
  }

  [[nodiscard]] Json number(const Literal& literal, const Atom& type) const {
    if (literal.form != Form::number) return refuse(literal, "a number");
    const auto bits = number_from_json(type, literal.text);
    if (!bits) findings_.error(literal.place, bits.error().cause);
    const Json json = number_to_json(type, bits.value_or(0));
    const bool is_long = traits(type.kind).typescript == "bigint";
    return is_long && json.string() == nullptr ? to_compact_text(json) : json;
  }

  const Names& names_;
  const Findings& findings_;
  std::string_view scope_;
};

}  // namespace

void annotate(Unit& unit, const Names& names, const Findings& findings) {
  const auto one = [&](Declaration& declaration, std::string_view scope) {
    const auto written = unit.annotations.find(declaration.place);
    if (written == unit.annotations.end()) return;
    for (const Literal& literal : written->second)
      declaration.annotations.push_back(Evaluator(names, findings, scope).annotation(literal));
  };
  const auto definition = [&](Declaration& owner, auto&... member_lists) {
    one(owner, scope_of(owner.name));
    [[maybe_unused]] const auto member = [&](Declaration& each) { one(each, owner.name); };
    (std::for_each(member_lists.begin(), member_lists.end(), member), ...);
  };
  for (Enum& enumeration : unit.file.enums) definition(enumeration, enumeration.values);
  for (Type& type : unit.file.types) definition(type, type.fields);
  for (Component& each : unit.file.components) definition(each, each.own.fields, each.events, each.commands);
  for (ComponentSet& set : unit.file.sets) definition(set);
}

Json::Object located(Place place) {
  return object_of("sourceReference", object_of("line", place.line, "column", place.column));
}

}  // namespace troupe::schema
