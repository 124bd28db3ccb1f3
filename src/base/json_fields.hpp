#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/json.hpp"
#include "troupe/base/time.hpp"

namespace troupe {

/// Of exactly this name. False if there was none.
bool remove_member(Json::Object& object, std::string_view name);

/// Reads the members of one JSON object, for a file format. Names match in any letter case. The first fault
/// is kept, with its line, and every read then returns a harmless value, so a reader checks once at the end.
/// A read with no fallback requires the member.
class JsonFields {
 public:
  /// `json` and `fault` must outlive this. `what` names the object in messages: "a key".
  JsonFields(const Json& json, std::string_view what, std::optional<Diagnostic>& fault);

  /// The member, now counted as known. Null if it is absent or JSON's null.
  const Json* take(std::string_view name);
  /// The same, but its absence is a fault.
  const Json* require(std::string_view name);

  double number(std::string_view name, std::optional<double> fallback = {});
  std::int64_t integer(std::string_view name, std::int64_t min, std::int64_t max,
                       std::optional<std::int64_t> fallback = {});
  bool boolean(std::string_view name, std::optional<bool> fallback = {});
  std::string string(std::string_view name, std::optional<std::string_view> fallback = {});
  Time time_ms(std::string_view name, std::optional<Time> fallback = {});
  /// The index of the member's word in `words`, in any letter case.
  std::size_t choice(std::string_view name, std::span<const std::string_view> words,
                     std::optional<std::size_t> fallback = {});
  /// Empty if the member is absent.
  std::span<const Json> list(std::string_view name);

  /// The members that no read asked for.
  [[nodiscard]] Json::Object rest() const;

  /// Records a fault at `where`'s line, unless there is one already.
  void fail(const Json& where, std::string cause, std::string remedy = {});
  /// Records that `name` is `value` but must be `expected`, such as "a number".
  void fail_type(std::string_view name, const Json& value, std::string_view expected);

 private:
  const Json* fetch(std::string_view name, bool required);

  const Json& json_;
  std::string_view what_;
  std::optional<Diagnostic>& fault_;
  std::vector<bool> taken_;
};

/// For messages: `the text "abc"`, `a list`, `12`.
std::string describe(const Json& json);

}  // namespace troupe
