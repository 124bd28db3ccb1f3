#pragma once

#include <map>
#include <set>
#include <string_view>

#include "schema/unit.hpp"

namespace troupe::schema {

/// What a qualified name stands for.
struct Symbol {
  enum class Kind { enumeration, type, component, set };

  Kind kind = Kind::type;
  const Declaration* definition = nullptr;
  const Unit* unit = nullptr;

  template <class Definition>
  [[nodiscard]] const Definition* as() const {
    return static_cast<const Definition*>(definition);
  }
};

using Symbols = std::map<std::string_view, Symbol>;

/// Every definition of `units`, which must stay where they are. A name that is defined twice is an error.
Symbols symbols_of(std::span<const Unit> units, Report& report);

/// Looks names up as one file sees them: its own definitions, and those of the files that it imports.
class Names {
 public:
  enum class Wanted { type_or_enum, type, enumeration, component };

  Names(const Symbols& symbols, const Unit& unit, Findings findings);

  /// Tries `scope`, and then each scope around it. Null, with an error, if there is no such thing.
  [[nodiscard]] const Symbol* find(const Mention& mention, std::string_view scope, Wanted wanted) const;

 private:
  [[nodiscard]] std::string suggestion(std::string_view name, Wanted wanted) const;

  const Symbols& symbols_;
  std::set<std::string_view> visible_paths_;
  Findings findings_;
};

}  // namespace troupe::schema
