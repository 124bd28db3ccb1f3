#include "schema/names.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "schema/atoms.hpp"

namespace troupe::schema {
namespace {

using SymbolKind = Symbol::Kind;
using Wanted = Names::Wanted;

bool is(SymbolKind kind, Wanted wanted) {
  switch (kind) {
    case SymbolKind::enumeration: return wanted == Wanted::enumeration || wanted == Wanted::type_or_enum;
    case SymbolKind::type: return wanted == Wanted::type || wanted == Wanted::type_or_enum;
    case SymbolKind::component: return wanted == Wanted::component;
    default: return false;
  }
}

std::string_view noun(SymbolKind kind) {
  return std::array{"an enum", "a type", "a component", "a component set"}[static_cast<std::size_t>(kind)];
}

std::string_view noun(Wanted wanted) {
  return std::array{"type or enum", "type", "enum", "component"}[static_cast<std::size_t>(wanted)];
}

/// What `name` may be short for in `scope`, nearest first.
std::vector<std::string> readings(std::string_view name, std::string_view scope) {
  if (name.starts_with('.')) return {std::string(name.substr(1))};
  std::vector<std::string> all;
  for (; !scope.empty(); scope = scope_of(scope)) all.push_back(fmt::format("{}.{}", scope, name));
  all.emplace_back(name);
  return all;
}

}  // namespace

Symbols symbols_of(std::span<const Unit> units, Report& report) {
  Symbols symbols;
  for (const Unit& unit : units) {
    const auto add = [&](SymbolKind kind, const Declaration& definition) {
      const auto [first, is_new] = symbols.emplace(definition.name, Symbol{kind, &definition, &unit});
      if (is_new) return;
      Findings(unit.origin, report)
          .error(definition.place,
                 fmt::format("{} is also defined on line {} of {}", definition.name,
                             first->second.definition->place.line, first->second.unit->origin));
    };
    for (const Enum& enumeration : unit.file.enums) add(SymbolKind::enumeration, enumeration);
    for (const Type& type : unit.file.types) add(SymbolKind::type, type);
    for (const Component& component : unit.file.components) add(SymbolKind::component, component);
    for (const ComponentSet& set : unit.file.sets) add(SymbolKind::set, set);
  }
  return symbols;
}

Names::Names(const Symbols& symbols, const Unit& unit, Findings findings)
    : symbols_(symbols), visible_paths_{unit.file.path}, findings_(findings) {
  for (const Mention& imported : unit.file.imports) visible_paths_.insert(imported.name);
}

const Symbol* Names::find(const Mention& mention, std::string_view scope, Wanted wanted) const {
  const Symbol* unseen = nullptr;
  const Symbol* unfit = nullptr;
  for (const std::string& name : readings(mention.name, scope)) {
    const auto found = symbols_.find(name);
    if (found == symbols_.end()) continue;
    const Symbol& symbol = found->second;
    const bool fits = is(symbol.kind, wanted);
    if (fits && visible_paths_.contains(symbol.unit->file.path)) return &symbol;
    if (const Symbol*& nearest = fits ? unseen : unfit; nearest == nullptr) nearest = &symbol;
  }
  if (unseen != nullptr) {
    findings_.error(mention.place, unseen->definition->name + " is in a file that this one does not import",
                    fmt::format("add import \"{}\";", unseen->unit->file.path));
  } else if (unfit != nullptr) {
    findings_.error(mention.place,
                    fmt::format("{} is {}, where only {} {} will do", unfit->definition->name,
                                noun(unfit->kind), wanted == Wanted::enumeration ? "an" : "a", noun(wanted)));
  } else {
    findings_.error(mention.place, fmt::format("there is no {} {}", noun(wanted), in_quotes(mention.name)),
                    findings_.are_many() ? "" : suggestion(mention.name, wanted));
  }
  return nullptr;
}

std::string Names::suggestion(std::string_view name, Wanted wanted) const {
  std::vector<std::string_view> candidates;
  for (const auto& [qualified, symbol] : symbols_) {
    if (!is(symbol.kind, wanted)) continue;
    if (short_name(qualified) == short_name(name))
      return fmt::format("did you mean {}?", in_quotes(qualified));
    candidates.push_back(scope_of(name).empty() ? short_name(qualified) : qualified);
  }
  if (wanted == Wanted::type_or_enum) {
    for (const AtomTraits& primitive : primitives()) candidates.push_back(primitive.keyword);
  }
  return did_you_mean(name, candidates);
}

}  // namespace troupe::schema
