#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "base/json_fields.hpp"
#include "troupe/base/easing.hpp"

// The manners that Troupe's own file formats share. A format lists each record's members once, in a function
// that takes either a reader or a writer as its `Io`, so the two cannot disagree.

namespace troupe {

/// What a reader fills in and a writer only looks at.
template <class Io, class Record>
using Subject = std::conditional_t<Io::reads, Record&, const Record&>;

template <class... Words>
constexpr auto words(Words... spellings) {
  return std::array{std::string_view(spellings)...};
}

/// The spelling of each enumerator or alternative, in order.
template <class Choice>
inline constexpr auto words_of = nullptr;

/// The number in the document's `member`. One above `present` is refused. `what` is such as "the score".
[[nodiscard]] Result<int> format_version(const Json& document, std::string_view member, int present,
                                         std::string_view what);

/// `place`, which may be empty, after the line of `source`.
std::string place_at(const Json& source, std::string_view place);

/// A record's "name", for a message about a record that may be faulty. Empty if it has none.
std::string name_in(const Json& record);

class RecordReader {
 public:
  static constexpr bool reads = true;

  /// As JsonFields.
  RecordReader(const Json& json, std::string_view what, std::optional<Diagnostic>& fault)
      : json_(json), fields_(json, what, fault) {}

  template <class Value>
  void required(std::string_view name, Value& value) {
    known_.push_back(name);
    decode(name, value);
  }

  template <class Value>
  void optional(std::string_view name, Value& value, const Value& fallback = {}) {
    value = fallback;
    if (take(name) != nullptr) decode(name, value);
  }

  template <class Value>
  void optional(std::string_view name, std::optional<Value>& value) {
    if (take(name) != nullptr) decode(name, value.emplace());
  }

  const Json* take(std::string_view name);
  std::span<const Json> elements(std::string_view name);

  /// The members that the format does not know. Those that look misspelt get a warning at `place`.
  Json::Object finish(std::string_view place, Report& report);

 protected:
  void decode(std::string_view name, bool& value) { value = fields_.boolean(name); }
  void decode(std::string_view name, double& value) { value = fields_.number(name); }
  void decode(std::string_view name, std::string& value) { value = fields_.string(name); }
  void decode(std::string_view name, Time& time);
  void decode(std::string_view name, Easing& easing);
  void decode(std::string_view name, std::vector<std::string>& names);

  template <class Value>
  void decode(std::string_view name, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(fields_.choice(name, words_of<Value>));
    } else {
      // JSON's numbers are doubles, which skip integers beyond this.
      constexpr std::int64_t exact = std::int64_t{1} << 53;
      using Limits = std::numeric_limits<Value>;
      value = static_cast<Value>(fields_.integer(name, std::max<std::int64_t>(Limits::min(), -exact),
                                                 std::min<std::int64_t>(Limits::max(), exact)));
    }
  }

  void refuse_both(std::string_view one, std::string_view other);

  const Json& json_;
  JsonFields fields_;
  std::vector<std::string_view> known_;
};

class RecordWriter {
 public:
  static constexpr bool reads = false;

  template <class Value>
  void required(std::string_view name, const Value& value) {
    known_.push_back(name);
    put(name, encode(value));
  }

  template <class Value>
  void optional(std::string_view name, const Value& value, const Value& fallback = {}) {
    known_.push_back(name);
    if (!is_default(value, fallback)) put(name, encode(value));
  }

  template <class Value>
  void optional(std::string_view name, const std::optional<Value>& value) {
    known_.push_back(name);
    if (value) put(name, encode(*value));
  }

  /// Extras go above the lists, where a reader of a long file will see them. One that has a known member's
  /// name is left out, with a warning at `place`.
  Json finish(const Json::Object& extras, const std::string& place, Report& report);

  /// A value as a file spells it.
  static Json encode(Time time);
  static Json encode(const Easing& easing);
  static Json encode(const std::vector<std::string>& names) {
    return Json::Array(names.begin(), names.end());
  }

  template <class Value>
  static Json encode(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return words_of<Value>[static_cast<std::size_t>(value)];
    } else {
      return value;
    }
  }

 protected:
  void put(std::string_view name, Json value) { object_.push_back({std::string(name), std::move(value)}); }

  /// Leaves out an empty one.
  void put_list(std::string_view name, Json::Array records);

  std::vector<std::string_view> known_;

 private:
  template <class Value>
  static bool is_default(const Value& value, const Value& fallback) {
    return value == fallback;
  }

  // Zero has two signs, and a binary clip keeps them apart.
  static bool is_default(double value, double fallback) {
    return value == fallback && std::signbit(value) == std::signbit(fallback);
  }

  Json::Object object_;
  std::size_t first_list_ = SIZE_MAX;
};

}  // namespace troupe
