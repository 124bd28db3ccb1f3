#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "schema/annotations.hpp"
#include "schema/atoms.hpp"
#include "schema/contents.hpp"
#include "schema/names.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::schema {
namespace {

using Wanted = Names::Wanted;

/// Whether every imported file is there.
bool check_imports(std::span<const Unit> units, Report& report) {
  std::vector<std::string_view> paths;
  paths.reserve(units.size());
  for (const Unit& unit : units) paths.push_back(unit.file.path);
  std::sort(paths.begin(), paths.end());
  bool found_all = true;
  for (const Unit& unit : units) {
    const Findings findings(unit.origin, report);
    for (const Mention& imported : unit.file.imports) {
      if (std::binary_search(paths.begin(), paths.end(), imported.name)) continue;
      const std::string remedy = findings.are_many() ? "" : did_you_mean(imported.name, paths);
      findings.error(imported.place, "no root has the file " + in_quotes(imported.name),
                     remedy.empty() ? "an import's path starts at a root, and not at this file" : remedy);
      found_all = false;
    }
  }
  return found_all;
}

template <class Definition>
void check_ids(std::span<const Unit> units, std::vector<Definition> File::*definitions, std::string_view noun,
               Report& report) {
  std::map<std::uint32_t, std::pair<const Definition*, const Unit*>> seen;
  for (const Unit& unit : units) {
    for (const Definition& definition : unit.file.*definitions) {
      const auto [first, first_unit] = seen.try_emplace(definition.id, &definition, &unit).first->second;
      if (first == &definition) continue;
      Findings(unit.origin, report)
          .error(definition.place,
                 fmt::format("{} id {} is taken by {}, on line {} of {}", noun, definition.id, first->name,
                             first->place.line, first_unit->origin));
    }
  }
}

template <class Member, class Pointer>
std::vector<const Member*> sorted_by(const std::vector<Member>& members, Pointer key) {
  std::vector<const Member*> index;
  index.reserve(members.size());
  for (const Member& member : members) index.push_back(&member);
  std::sort(index.begin(), index.end(), [&](const Member* a, const Member* b) { return a->*key < b->*key; });
  return index;
}

/// Points one unit's mentions at what they name.
class Resolver {
 public:
  Resolver(const Names& names, const Findings& findings) : names_(names), findings_(findings) {}

  void resolve(File& file) const {
    for (Enum& enumeration : file.enums) {
      enumeration.by_number = sorted_by(enumeration.values, &EnumValue::number);
      enumeration.by_name = sorted_by(enumeration.values, &EnumValue::name);
    }
    for (Type& type : file.types) fields(type);
    for (Component& each : file.components) component(each);
    for (ComponentSet& each : file.sets) set(each);
  }

 private:
  void atom(Atom& atom, std::string_view scope, Wanted wanted) const {
    if (const AtomTraits* primitive = primitive_named(atom.name)) {
      atom.kind = primitive->kind;
      if (wanted == Wanted::type) {
        findings_.error(atom.place, atom.name + " is a primitive, where only a type will do",
                        "wrap it in a type of your own");
      }
    } else if (const Symbol* symbol = names_.find({atom.name, atom.place}, scope, wanted)) {
      atom.name = symbol->definition->name;
      if (symbol->kind == Symbol::Kind::type) {
        atom.type = symbol->as<Type>();
      } else {
        atom.kind = Atom::Kind::enumeration;
        atom.enumeration = symbol->as<Enum>();
      }
    }
  }

  void fields(Type& type) const {
    for (Field& field : type.fields) {
      if (field.shape == Field::Shape::map) atom(field.key, type.name, Wanted::type_or_enum);
      atom(field.value, type.name, Wanted::type_or_enum);
    }
    type.by_id = sorted_by(type.fields, &Field::id);
    type.by_name = sorted_by(type.fields, &Field::name);
  }

  void component(Component& component) const {
    component.own.name = component.name;
    fields(component.own);
    if (component.data.name.empty()) {
      component.data.type = &component.own;
    } else {
      atom(component.data, component.name, Wanted::type);
    }
    for (Event& event : component.events) atom(event.payload, component.name, Wanted::type);
    for (Command& command : component.commands) {
      atom(command.response, component.name, Wanted::type);
      atom(command.request, component.name, Wanted::type);
    }
  }

  void set(ComponentSet& set) const {
    std::set<const Symbol*> seen;
    for (Mention& member : set.components) {
      const Symbol* symbol = names_.find(member, set.name, Wanted::component);
      if (symbol == nullptr) continue;
      member.name = symbol->definition->name;
      if (!seen.insert(symbol).second) findings_.error(member.place, member.name + " is in the set already");
    }
  }

  const Names& names_;
  const Findings& findings_;
};

/// A singular field is always there, so a type whose singular fields go round in a circle, or too deep, can
/// have no value.
class DepthCheck {
 public:
  DepthCheck(const Symbols& symbols, Report& report) : symbols_(symbols), report_(report) {}

  /// The levels that the smallest value of `type` has.
  int height(const Type& type, int depth = 1) {
    if (const auto [known, is_new] = heights_.emplace(&type, unfinished); !is_new) return known->second;
    int tallest = 0;
    for (const Field& field : type.fields) {
      if (field.shape == Field::Shape::singular && field.value.type != nullptr)
        tallest = std::max(tallest, height_within(type, field, depth));
    }
    return heights_[&type] = tallest + 1;
  }

 private:
  static constexpr int unfinished = -1;

  /// 0 after an error, so that the types around it are not blamed too.
  int height_within(const Type& type, const Field& field, int depth) {
    const int inner = depth < limits::nesting ? height(*field.value.type, depth + 1) : limits::nesting;
    if (inner != unfinished && inner < limits::nesting) return inner;
    const std::string cause =
        inner == unfinished
            ? field.value.name + " would hold itself without end"
            : fmt::format("types hold one another past the limit of {} levels", limits::nesting);
    Findings(symbols_.at(type.name).unit->origin, report_)
        .error(field.place, cause, "make this field an option");
    return 0;
  }

  const Symbols& symbols_;
  Report& report_;
  std::map<const Type*, int> heights_;
};

/// Moving a file leaves its definitions where they are, so pointers to them hold.
bool may_hold_transient(const Type& root) {
  std::set<const Type*> seen{&root};
  for (std::vector waiting{&root}; !waiting.empty();) {
    const Type& type = *waiting.back();
    waiting.pop_back();
    for (const Field& field : type.fields) {
      for (const Atom* atom : {&field.key, &field.value}) {
        if (field.transient || atom->kind == Atom::Kind::entity) return true;
        if (atom->type != nullptr && seen.insert(atom->type).second) waiting.push_back(atom->type);
      }
    }
  }
  return false;
}

Schema schema_of(std::vector<Unit> units) {
  const auto contents = std::make_shared<Schema::Contents>();
  for (Unit& unit : units) contents->files.push_back(std::move(unit.file));
  std::stable_sort(contents->files.begin(), contents->files.end(),
                   [](const File& a, const File& b) { return a.path < b.path; });
  for (File& file : contents->files) {
    for (const Type& type : file.types) contents->types[type.name] = &type;
    for (Component& component : file.components) {
      component.may_hold_transient = may_hold_transient(*component.data.type);
      contents->components[component.name] = contents->components_by_id[component.id] = &component;
    }
  }
  return Schema(contents);
}

}  // namespace

std::optional<Schema> link(std::vector<Unit> units, Report& report) {
  const std::size_t earlier_errors = report.count(Severity::error);
  const auto has_failed = [&] { return report.count(Severity::error) > earlier_errors; };

  for (const Unit& unit : units) check(unit, report);
  const Symbols symbols = symbols_of(units, report);
  check_ids(units, &File::components, "component", report);
  check_ids(units, &File::sets, "component set", report);
  if (!check_imports(units, report)) return std::nullopt;

  for (Unit& unit : units) {
    const Findings findings(unit.origin, report);
    Resolver(Names(symbols, unit, findings), findings).resolve(unit.file);
  }
  if (has_failed()) return std::nullopt;

  DepthCheck depths(symbols, report);
  for (Unit& unit : units) {
    const Findings findings(unit.origin, report);
    for (const Type& type : unit.file.types) depths.height(type);
    annotate(unit, Names(symbols, unit, findings), findings);
  }
  if (has_failed()) return std::nullopt;
  return schema_of(std::move(units));
}

}  // namespace troupe::schema
