#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "calls/reply.hpp"
#include "troupe/base/json.hpp"
#include "troupe/base/time.hpp"

namespace troupe::studio {

/// Ends a command early. `answer` makes it the reply's error, so it never leaves the core.
struct Refusal {
  Diagnostic diagnostic;
};

/// The result's value, or else a `Refusal`.
template <class Value>
Value need(Result<Value> result) {
  if (!result) throw Refusal{std::move(result.error())};
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

[[noreturn]] void refuse(std::string cause, std::string remedy = {});

/// In a `catch`: what to tell the page of the exception, whatever it is.
Diagnostic caught();

/// One request from the page. Reading an argument that is missing, or of another type, refuses it.
class Call {
 public:
  /// It refers to both.
  Call(const Json& arguments, std::string_view given) : bytes(given), arguments_(arguments) {}

  /// False for JSON's null too.
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] const Json& json(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name) const;
  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] const Json::Array& list(std::string_view name) const;
  /// False if it is missing.
  [[nodiscard]] bool flag(std::string_view name) const;
  /// From milliseconds, or "endless".
  [[nodiscard]] Time time(std::string_view name) const;
  /// A whole number below `count`.
  [[nodiscard]] std::size_t index(std::string_view name, std::size_t count) const;

  /// Adds to the reply's bytes.
  template <class Value>
  void send(std::span<const Value> values) {
    reply.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }

  std::string_view bytes;  ///< What came with the arguments. Valid during the call alone.
  std::string reply;       ///< The bytes that go back.
  Report report;

 private:
  const Json& arguments_;
};

using Command = std::function<Json(Call&)>;
using Commands = std::map<std::string, Command, std::less<>>;

/// Runs one of the commands. `arguments` is a JSON object.
Reply answer(const Commands& commands, std::string_view command, std::string_view arguments,
             std::string_view bytes);

/// Milliseconds, or "endless", as in a file.
Json to_json(Time time);
Json to_json(const Diagnostic& diagnostic);
Json to_json(const Report& report);

template <class Value>
Json or_null(const std::optional<Value>& value) {
  if (!value) return {};
  if constexpr (std::is_same_v<Value, Time>) {
    return to_json(*value);
  } else {
    return *value;
  }
}

}  // namespace troupe::studio
