#include <fmt/core.h>

#include "base/text.hpp"
#include "schema/atoms.hpp"
#include "schema/unit.hpp"

namespace troupe::schema {
namespace {

bool is_reserved(ComponentId id) {
  return id < 100 || (id >= 19'000 && id <= 19'999);
}

bool check_id(const Declaration& owner, std::uint32_t id, const Findings& findings) {
  if (id >= 1 && id <= wire::most_field_id) return true;
  findings.error(owner.place, fmt::format("the id of {} is {}, but must be from 1 to {}",
                                          in_quotes(owner.name), id, wire::most_field_id));
  return false;
}

template <class Member>
void check_names(const std::vector<Member>& members, std::string_view noun, const Findings& findings) {
  std::map<std::string_view, Place> seen;
  for (const Member& member : members) {
    if (const auto [first, is_new] = seen.emplace(member.name, member.place); !is_new) {
      findings.error(member.place, fmt::format("there is {} called {} already, on line {}", noun,
                                               in_quotes(member.name), first->second.line));
    }
  }
}

template <class Member>
void check_numbers(const std::vector<Member>& members, std::uint32_t Member::*number, std::string_view noun,
                   const Findings& findings) {
  std::map<std::uint32_t, const Member*> seen;
  for (const Member& member : members) {
    if (const auto [first, is_new] = seen.emplace(member.*number, &member); !is_new) {
      findings.error(member.place, fmt::format("{} {} is taken by {}, on line {}", noun, member.*number,
                                               in_quotes(first->second->name), first->second->place.line));
    }
  }
}

void check_fields(const Type& type, const Findings& findings) {
  check_names(type.fields, "a field", findings);
  check_numbers(type.fields, &Field::id, "field id", findings);
  for (const Field& field : type.fields) {
    check_id(field, field.id, findings);
    if (field.transient && field.shape == Field::Shape::singular)
      findings.error(field.place, "only an option, a list or a map can be transient");
  }
}

void check_reachable(const Declaration& definition, const Findings& findings) {
  const std::string_view name = short_name(definition.name);
  if (primitive_named(name) == nullptr) return;
  findings.warn(definition.place, fmt::format("a field of type {} means the primitive, and not this", name),
                "rename it, or write " + definition.name);
}

void check_component(const Component& component, bool may_use_reserved_ids, const Findings& findings) {
  if (check_id(component, component.id, findings) && is_reserved(component.id) && !may_use_reserved_ids) {
    findings.error(component.place, fmt::format("component id {} is reserved", component.id),
                   "choose one from 100 up, outside 19000 to 19999");
  }
  if (!component.data.name.empty() && !component.own.fields.empty()) {
    findings.error(component.own.fields[0].place, "a component with \"data\" cannot have fields of its own",
                   "move this into " + component.data.name);
  }
  check_fields(component.own, findings);
  check_names(component.events, "an event", findings);
  check_names(component.commands, "a command", findings);
}

}  // namespace

void check(const Unit& unit, Report& report) {
  const Findings findings(unit.origin, report);
  for (const Enum& enumeration : unit.file.enums) {
    check_reachable(enumeration, findings);
    check_names(enumeration.values, "a value", findings);
    check_numbers(enumeration.values, &EnumValue::number, "the number", findings);
  }
  for (const Type& type : unit.file.types) {
    check_reachable(type, findings);
    check_fields(type, findings);
  }
  for (const Component& component : unit.file.components)
    check_component(component, unit.may_use_reserved_ids, findings);
  for (const ComponentSet& set : unit.file.sets) check_id(set, set.id, findings);
}

}  // namespace troupe::schema
