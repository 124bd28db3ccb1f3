#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "troupe/schema/schema.hpp"

// The compiler's stages: a source is parsed into a unit, each unit is checked alone, and all are linked.

namespace troupe::schema {

/// A value in an annotation, as it is written.
struct Literal {
  enum class Form { number, string, name, instance, list, map };

  Form form = Form::name;
  Place place;
  std::string text;            ///< The digits, the string's bytes, or the name.
  std::vector<Literal> items;  ///< Arguments, elements, or keys and values by turns.
  Mention label;               ///< An argument's name, if it has one, and where the argument starts.
};

/// A file whose mentions are still as they are written, and whose pointers are null.
struct Unit {
  File file;
  std::string origin;
  bool may_use_reserved_ids = false;
  std::map<Place, std::vector<Literal>> annotations;  ///< By the place of what they annotate.
};

/// Takes what there is to say about one file.
class Findings {
 public:
  Findings(std::string_view origin, Report& report) : origin_(origin), report_(report) {}

  void error(Place place, std::string cause, std::string remedy = {}) const;
  void warn(Place place, std::string cause, std::string remedy = {}) const;

  /// Whether so much has been said that a costly remedy is not worth finding.
  [[nodiscard]] bool are_many() const { return report_.items.size() >= 100; }

 private:
  std::string_view origin_;
  Report& report_;
};

std::string to_string(Place place);

/// `a.b` for `a.b.C`. Empty if there is no dot.
std::string_view scope_of(std::string_view qualified);
/// `C` for `a.b.C`.
std::string_view short_name(std::string_view qualified);

/// Empty after a fault of syntax.
std::optional<Unit> parse(const Source& source, Report& report);

/// The rules that need no other file.
void check(const Unit& unit, Report& report);

/// Checks the units, and then resolves every name.
std::optional<Schema> link(std::vector<Unit> units, Report& report);

/// The schema, or else the first error.
Result<Schema> as_result(std::optional<Schema> schema, const Report& report);

}  // namespace troupe::schema
