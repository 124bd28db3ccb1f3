#include "base/json_fields.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"

namespace troupe {

std::string describe(const Json& json) {
  if (json.string() != nullptr) return "the text " + in_quotes(*json.string());
  if (json.array() != nullptr) return "a list";
  if (json.object() != nullptr) return "an object";
  return to_compact_text(json);
}

bool remove_member(Json::Object& object, std::string_view name) {
  return std::erase_if(object, [&](const JsonMember& member) { return member.name == name; }) > 0;
}

JsonFields::JsonFields(const Json& json, std::string_view what, std::optional<Diagnostic>& fault)
    : json_(json), what_(what), fault_(fault) {
  if (json.object() != nullptr) {
    taken_.resize(json.object()->size());
  } else {
    fail(json, fmt::format("{} must be an object in braces, but this is {}", what, describe(json)));
  }
}

const Json* JsonFields::take(std::string_view name) {
  const Json* value = json_.find(name);
  if (value == nullptr) return nullptr;
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    if (&(*json_.object())[i].value == value) taken_[i] = true;
  }
  return value->is_null() ? nullptr : value;
}

const Json* JsonFields::require(std::string_view name) {
  const Json* value = take(name);
  if (value != nullptr || fault_) return value;
  const Json::Object unknown = rest();
  std::vector<std::string_view> names;
  for (const JsonMember& member : unknown) names.emplace_back(member.name);
  const auto misspelt = closest(name, names);
  fail(json_, fmt::format("{} has no \"{}\"", what_, name),
       misspelt ? fmt::format("is {} a misspelling of it?", in_quotes(*misspelt)) : "");
  return nullptr;
}

const Json* JsonFields::fetch(std::string_view name, bool required) {
  return required ? require(name) : take(name);
}

double JsonFields::number(std::string_view name, std::optional<double> fallback) {
  if (const Json* value = fetch(name, !fallback)) {
    if (value->number() != nullptr) return *value->number();
    fail_type(name, *value, "a number");
  }
  return fallback.value_or(0);
}

std::int64_t JsonFields::integer(std::string_view name, std::int64_t min, std::int64_t max,
                                 std::optional<std::int64_t> fallback) {
  if (const Json* value = fetch(name, !fallback)) {
    const double* number = value->number();
    if (number != nullptr && *number == std::trunc(*number) && std::abs(*number) < 0x1p63) {
      const auto whole = static_cast<std::int64_t>(*number);
      if (whole >= min && whole <= max) return whole;
    }
    fail_type(name, *value, fmt::format("a whole number from {} to {}", min, max));
  }
  return fallback.value_or(min);
}

bool JsonFields::boolean(std::string_view name, std::optional<bool> fallback) {
  if (const Json* value = fetch(name, !fallback)) {
    if (value->boolean() != nullptr) return *value->boolean();
    fail_type(name, *value, "true or false");
  }
  return fallback.value_or(false);
}

std::string JsonFields::string(std::string_view name, std::optional<std::string_view> fallback) {
  if (const Json* value = fetch(name, !fallback)) {
    if (value->string() != nullptr) return *value->string();
    fail_type(name, *value, "text in quotes");
  }
  return std::string(fallback.value_or(""));
}

Time JsonFields::time_ms(std::string_view name, std::optional<Time> fallback) {
  if (const Json* value = fetch(name, !fallback)) {
    const double* ms = value->number();
    if (const auto time = ms != nullptr ? Time::from_ms(*ms) : std::nullopt) return *time;
    fail_type(name, *value, ms != nullptr ? "within the limit of 24 hours" : "a number of milliseconds");
  }
  return fallback.value_or(Time{});
}

std::size_t JsonFields::choice(std::string_view name, std::span<const std::string_view> words,
                               std::optional<std::size_t> fallback) {
  if (const Json* value = fetch(name, !fallback)) {
    for (std::size_t i = 0; i < words.size() && value->string() != nullptr; ++i) {
      if (equal_ignoring_case(*value->string(), words[i])) return i;
    }
    fail_type(name, *value, fmt::format("one of \"{}\"", fmt::join(words, "\", \"")));
  }
  return fallback.value_or(0);
}

std::span<const Json> JsonFields::list(std::string_view name) {
  if (const Json* value = take(name)) {
    if (value->array() != nullptr) return *value->array();
    fail_type(name, *value, "a list in square brackets");
  }
  return {};
}

Json::Object JsonFields::rest() const {
  Json::Object unknown;
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    if (!taken_[i]) unknown.push_back((*json_.object())[i]);
  }
  return unknown;
}

void JsonFields::fail(const Json& where, std::string cause, std::string remedy) {
  if (fault_) return;
  std::string place = where.line() != 0 ? fmt::format("line {}", where.line()) : "";
  fault_ = failure(std::move(place), std::move(cause), std::move(remedy)).value();
}

void JsonFields::fail_type(std::string_view name, const Json& value, std::string_view expected) {
  fail(value, fmt::format("\"{}\" must be {}, but it is {}", name, expected, describe(value)));
}

}  // namespace troupe
