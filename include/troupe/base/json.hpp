#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "troupe/base/diagnostic.hpp"

namespace troupe {

struct JsonMember;

/// A JSON value that keeps its members in order and knows the line that it came from.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<JsonMember>;

  Json();
  Json(bool value);
  Json(double value);
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Json(Number value);
  Json(std::string value);
  Json(std::string_view value);
  Json(const char* value);
  Json(Array value);
  Json(Object value);

  /// With every digit kept, where the constructor would round to a double.
  static Json exact(std::int64_t value);
  static Json exact(std::uint64_t value);

  /// Each is null if the value is of another type.
  [[nodiscard]] const bool* boolean() const { return std::get_if<bool>(&value_); }
  [[nodiscard]] const double* number() const;
  [[nodiscard]] const std::string* string() const { return std::get_if<std::string>(&value_); }
  [[nodiscard]] const Array* array() const { return std::get_if<Array>(&value_); }
  [[nodiscard]] const Object* object() const { return std::get_if<Object>(&value_); }
  Array* array() { return std::get_if<Array>(&value_); }
  Object* object() { return std::get_if<Object>(&value_); }
  [[nodiscard]] bool is_null() const { return value_.index() == 0; }

  /// Exactly as written. Each is empty unless this is a whole number that it can hold.
  [[nodiscard]] std::optional<std::int64_t> int64() const;
  [[nodiscard]] std::optional<std::uint64_t> uint64() const;

  /// As the free `find`; null too if this is no object.
  [[nodiscard]] const Json* find(std::string_view name) const;

  /// Counted from 1; 0 for a value that was not parsed.
  [[nodiscard]] std::uint32_t line() const { return line_; }

  /// Lines and the order of members do not count.
  bool operator==(const Json& other) const;

 private:
  friend class JsonBuilder;
  friend class JsonWriter;

  // An integer that a double would round, such as a 64-bit id.
  struct LongInteger {
    double nearest;
    std::uint64_t magnitude;
    bool operator==(const LongInteger&) const = default;
  };

  [[nodiscard]] std::optional<std::uint64_t> whole_magnitude() const;

  std::variant<std::monostate, bool, double, LongInteger, std::string, Array, Object> value_;
  std::uint32_t line_ = 0;
};

struct JsonMember {
  std::string name;
  Json value;

  bool operator==(const JsonMember&) const = default;
};

template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int>>
Json::Json(Number value) : Json(static_cast<double>(value)) {}

/// The member of this name, or else one that differs only in letter case, or else null.
const Json* find(const Json::Object& object, std::string_view name);

/// Replaces the member of exactly this name, or appends it.
void set(Json::Object& object, std::string_view name, Json value);

/// Reads JSON as people save it: UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark,
/// comments and trailing commas. Two members of one name are an error.
[[nodiscard]] Result<Json> parse_json(std::string_view bytes);

/// The same, for any number of lists and objects that follow one another with nothing between them.
[[nodiscard]] Result<Json::Array> parse_json_sequence(std::string_view bytes);

/// Indented for people and for diffs: a container stays on one line if it is short, or if it is a record
/// with a member whose name ends in "time_ms" or "Time_ms". Numbers are the shortest that read back exactly;
/// one that is not finite becomes null.
std::string to_text(const Json& json);

/// On one line, with no spaces and no newline.
std::string to_compact_text(const Json& json);

}  // namespace troupe
