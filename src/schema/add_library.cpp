#include "schema/library.hpp"

#include <algorithm>
#include <set>

namespace troupe::schema {
namespace {

bool is_always_in(std::string_view path, Library wanted) {
  return path == "improbable/standard_library.schema" || path.starts_with("improbable/restricted/") ||
         (wanted == Library::whole_world && path.starts_with("troupe/"));
}

/// The files that are always in, those that `units` import, and those that these import in turn.
std::vector<Unit> needed_by(const std::vector<Unit>& units, Library wanted, Report& report) {
  std::set<std::string, std::less<>> imported;
  const auto note_imports = [&](const Unit& unit) {
    for (const Mention& each : unit.file.imports) imported.insert(each.name);
  };
  std::for_each(units.begin(), units.end(), note_imports);

  std::vector<Asset> rest(library().begin(), library().end());
  const auto is_needed = [&](const Asset& file) {
    return is_always_in(file.path, wanted) || imported.contains(file.path);
  };
  std::vector<Unit> needed;
  while (true) {
    const auto next = std::find_if(rest.begin(), rest.end(), is_needed);
    if (next == rest.end()) return needed;
    const std::string path(next->path);
    if (auto unit = parse({path, std::string(next->bytes), "the built-in " + path}, report)) {
      unit->may_use_reserved_ids = true;
      note_imports(needed.emplace_back(std::move(*unit)));
    }
    rest.erase(next);
  }
}

// Whether a copy says nothing that the original does not. An older copy may well say less.

bool is_within(const EnumValue& copy, const EnumValue& original) {
  return copy.number == original.number;
}

bool is_within(const Field& copy, const Field& original) {
  const auto same = [](const Atom& a, const Atom& b) { return short_name(a.name) == short_name(b.name); };
  return copy.id == original.id && copy.shape == original.shape && same(copy.key, original.key) &&
         same(copy.value, original.value);
}

template <class Member>
bool are_within(const std::vector<Member>& copies, const std::vector<Member>& originals) {
  return std::all_of(copies.begin(), copies.end(), [&](const Member& copy) {
    return std::any_of(originals.begin(), originals.end(), [&](const Member& original) {
      return copy.name == original.name && is_within(copy, original);
    });
  });
}

bool is_within(const Enum& copy, const Enum& original) {
  return are_within(copy.values, original.values);
}

bool is_within(const Type& copy, const Type& original) {
  return are_within(copy.fields, original.fields);
}

bool is_within(const Component& copy, const Component& original) {
  return copy.id == original.id && is_within(copy.own, original.own) &&
         short_name(copy.data.name) == short_name(original.data.name) &&
         copy.events.size() <= original.events.size() && copy.commands.size() <= original.commands.size();
}

/// Gives how many it removed.
template <class Definition>
std::size_t remove_copies(std::vector<Definition>& definitions, const std::vector<Definition>& originals,
                          const Findings& findings) {
  return std::erase_if(definitions, [&](const Definition& definition) {
    const auto original = std::find_if(originals.begin(), originals.end(),
                                       [&](const Definition& each) { return each.name == definition.name; });
    if (original == originals.end()) return false;
    if (!is_within(definition, *original))
      findings.warn(definition.place,
                    definition.name + " differs from the built-in one, which is used instead");
    return true;
  });
}

/// Whether there was anything to remove.
bool give_way(Unit& unit, const File& built_in, Report& report) {
  const Findings findings(unit.origin, report);
  File& file = unit.file;
  std::size_t removed = remove_copies(file.enums, built_in.enums, findings);
  removed += remove_copies(file.types, built_in.types, findings);
  removed += remove_copies(file.components, built_in.components, findings);
  if (removed == 0) return false;
  unit.may_use_reserved_ids = true;  // A newer copy may have components that ours lacks.
  return true;
}

bool defines_nothing(const File& file) {
  return file.enums.empty() && file.types.empty() && file.components.empty() && file.sets.empty();
}

}  // namespace

void add_library(std::vector<Unit>& units, Library wanted, Report& report) {
  std::vector<Unit> built_in = needed_by(units, wanted, report);
  for (const Unit& original : built_in) {
    const std::string& path = original.file.path;
    std::set<std::string> copies;
    for (Unit& unit : units) {
      if (give_way(unit, original.file, report) && unit.file.path != path) copies.insert(unit.file.path);
    }
    // Whoever saw a copy now sees the original.
    for (Unit& unit : units) {
      std::vector<Mention>& imports = unit.file.imports;
      const auto is_copy = [&](const Mention& each) { return copies.contains(each.name); };
      if (copies.contains(unit.file.path) || std::any_of(imports.begin(), imports.end(), is_copy))
        imports.push_back({path});
    }
    std::erase_if(units,
                  [&](const Unit& unit) { return unit.file.path == path && defines_nothing(unit.file); });
  }
  units.insert(units.begin(), std::move_iterator(built_in.begin()), std::move_iterator(built_in.end()));
}

}  // namespace troupe::schema
