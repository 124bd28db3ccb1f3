#pragma once

#include <span>

#include "base/json_records.hpp"
#include "calls/call.hpp"

// A file format lists each record's members once, for an `Io`. These two are the `Io`s of the page's forms:
// one describes the members, and the other changes one of them. So a form has the file's names, types and
// messages. apps/studio/src/form/field.ts gives the description's shape.
//
// A format derives from each as `Io`, and adds `visit(record)`, which calls its `members`, and any manners of
// its own.

namespace troupe::studio {

/// Every name that `easing_named` takes.
Json::Array easing_names();

/// Null if there is no field of this name.
Json::Object* find_field(Json::Array& fields, std::string_view name);

template <class Value>
Json::Object field_of(std::string_view name, const Value& value) {
  Json::Object field{{"name", name}, {"value", RecordWriter::encode(value)}};
  const auto is = [&](std::string_view kind) { field.push_back({"kind", kind}); };
  if constexpr (std::is_enum_v<Value>) {
    is("choice");
    field.push_back({"choices", Json::Array(words_of<Value>.begin(), words_of<Value>.end())});
  } else if constexpr (std::is_same_v<Value, Easing>) {
    is("easing");
    field.push_back({"choices", easing_names()});
  } else if constexpr (std::is_same_v<Value, bool>) {
    is("flag");
  } else if constexpr (std::is_same_v<Value, std::string>) {
    is("text");
  } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
    is("names");
  } else {
    is(std::is_integral_v<Value> ? "integer" : "number");
  }
  return field;
}

template <class Io>
class FormWriter {
 public:
  static constexpr bool reads = false;
  /// A longer list shows only its count.
  static constexpr std::size_t most_entries = 64;

  template <class Record>
  static Json::Array describe(const Record& record) {
    Io io;
    io.visit(record);
    return std::move(io.fields);
  }

  template <class Value>
  void required(std::string_view name, const Value& value) {
    fields.emplace_back(field_of(name, value));
  }

  template <class Value>
  void optional(std::string_view name, const Value& value, const Value& /*fallback*/ = {}) {
    required(name, value);
  }

  /// One that can be unset. It then shows what it would be set to.
  template <class Value>
  void optional(std::string_view name, const std::optional<Value>& value) {
    Value suggestion{};
    if constexpr (std::is_same_v<Value, Time>) suggestion = 100_ms;
    Json::Object field = field_of(name, value.value_or(suggestion));
    field.push_back({"set", value.has_value()});
    fields.emplace_back(std::move(field));
  }

  template <class Record>
  void list(std::string_view name, std::string_view /*what*/, const std::vector<Record>& records) {
    entries(name, records, [](const Record& record) { return describe(record); });
  }

  void group(std::string_view name, Json::Array inner) {
    fields.emplace_back(Json::Object{{"name", name}, {"kind", "group"}, {"fields", std::move(inner)}});
  }

  /// `describe_one` gives a record's fields.
  template <class Records, class Describe>
  void entries(std::string_view name, const Records& records, const Describe& describe_one) {
    Json::Array all;
    if (records.size() <= most_entries) {
      for (const auto& record : records) all.emplace_back(describe_one(record));
    }
    fields.emplace_back(Json::Object{
        {"name", name}, {"kind", "list"}, {"count", records.size()}, {"entries", std::move(all)}});
  }

  Json::Array fields;
};

/// One change to a form. The path has the names of fields, and after a list's name the index of an entry. A
/// path that ends at a list adds an entry, and one that ends at an entry removes it. Null unsets what can be
/// unset.
struct FormChange {
  std::span<const Json> path;
  const Json* value = nullptr;

  /// From the call's "path" and "value", to which it refers.
  static FormChange in(const Call& call) { return {call.list("path"), &call.json("value")}; }

  [[nodiscard]] bool leads_to(std::string_view name) const {
    return !path.empty() && path[0].string() != nullptr && *path[0].string() == name;
  }
  [[nodiscard]] FormChange inner() const { return {path.subspan(1), value}; }

  /// Refuses as the file's reader would.
  template <class Value>
  void read(std::string_view name, Value& into) const {
    const Json record = Json::Object{{std::string(name), *value}};
    std::optional<Diagnostic> fault;
    if (value->is_null()) refuse("this needs a value");
    RecordReader(record, "it", fault).required(name, into);
    if (fault) refuse(fault->cause, fault->remedy);
  }
};

/// A record that lacks the member stays as it is.
template <class Io>
class FormSetter {
 public:
  static constexpr bool reads = true;

  template <class Record>
  static void apply(const FormChange& wanted, Record& record) {
    Io io;
    io.change = wanted;
    io.visit(record);
  }

  template <class Value>
  void required(std::string_view name, Value& value) {
    if (change.leads_to(name)) change.read(name, value);
  }

  template <class Value>
  void optional(std::string_view name, Value& value, const Value& /*fallback*/ = {}) {
    required(name, value);
  }

  template <class Value>
  void optional(std::string_view name, std::optional<Value>& value) {
    if (!change.leads_to(name)) return;
    value.reset();
    if (!change.value->is_null()) change.read(name, value.emplace());
  }

  template <class Record>
  void list(std::string_view name, std::string_view /*what*/, std::vector<Record>& records) {
    entries(name, records, [](const FormChange& inner, Record& record) { apply(inner, record); });
  }

  /// A new entry is a copy of the last, or else `first`.
  template <class Record, class Apply>
  void entries(std::string_view name, std::vector<Record>& records, const Apply& apply_to_one,
               const Record& first = {}) {
    if (!change.leads_to(name)) return;
    if (change.path.size() == 1) return records.push_back(Record(records.empty() ? first : records.back()));
    const double* index = change.path[1].number();
    if (index == nullptr || !(*index >= 0 && *index < static_cast<double>(records.size()))) return;
    const auto record = records.begin() + static_cast<std::ptrdiff_t>(*index);
    if (change.path.size() == 2) {
      records.erase(record);
    } else {
      apply_to_one(change.inner().inner(), *record);
    }
  }

  FormChange change;
};

}  // namespace troupe::studio
