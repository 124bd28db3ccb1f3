#include "troupe/base/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"

namespace troupe {
namespace {

// Beyond this, doubles skip integers.
constexpr std::uint64_t most_exact = std::uint64_t{1} << 53;

template <class Members>
auto find_exactly(Members& object, std::string_view name) {
  return std::find_if(object.begin(), object.end(),
                      [&](const JsonMember& member) { return member.name == name; });
}

std::vector<const JsonMember*> by_name(const Json::Object& object) {
  std::vector<const JsonMember*> members;
  members.reserve(object.size());
  for (const JsonMember& member : object) members.push_back(&member);
  std::sort(members.begin(), members.end(), [](auto* a, auto* b) { return a->name < b->name; });
  return members;
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(std::string value) : value_(std::move(value)) {}
Json::Json(std::string_view value) : value_(std::string(value)) {}
Json::Json(const char* value) : value_(std::string(value)) {}
Json::Json(Array value) : value_(std::move(value)) {}
Json::Json(Object value) : value_(std::move(value)) {}

Json Json::exact(std::uint64_t value) {
  Json json(static_cast<double>(value));
  if (value > most_exact) json.value_ = LongInteger{static_cast<double>(value), value};
  return json;
}

Json Json::exact(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  if (value >= 0) return exact(bits);
  Json json(static_cast<double>(value));
  if (0 - bits > most_exact) json.value_ = LongInteger{static_cast<double>(value), 0 - bits};
  return json;
}

std::optional<std::uint64_t> Json::whole_magnitude() const {
  if (const auto* integer = std::get_if<LongInteger>(&value_)) return integer->magnitude;
  const double* value = number();
  if (value == nullptr || *value != std::trunc(*value) || std::abs(*value) > static_cast<double>(most_exact))
    return std::nullopt;
  return static_cast<std::uint64_t>(std::abs(*value));
}

std::optional<std::int64_t> Json::int64() const {
  const auto magnitude = whole_magnitude();
  if (!magnitude) return std::nullopt;
  const bool is_negative = *number() < 0;
  if (*magnitude - (is_negative ? 1 : 0) > std::numeric_limits<std::int64_t>::max()) return std::nullopt;
  return static_cast<std::int64_t>(is_negative ? 0 - *magnitude : *magnitude);
}

std::optional<std::uint64_t> Json::uint64() const {
  const auto magnitude = whole_magnitude();
  return magnitude && *number() >= 0 ? magnitude : std::nullopt;
}

const double* Json::number() const {
  const auto* integer = std::get_if<LongInteger>(&value_);
  return integer != nullptr ? &integer->nearest : std::get_if<double>(&value_);
}

const Json* Json::find(std::string_view name) const {
  return object() != nullptr ? troupe::find(*object(), name) : nullptr;
}

bool Json::operator==(const Json& other) const {
  if (object() == nullptr || other.object() == nullptr) return value_ == other.value_;
  const auto ours = by_name(*object());
  const auto theirs = by_name(*other.object());
  return std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                    [](auto* a, auto* b) { return *a == *b; });
}

const Json* find(const Json::Object& object, std::string_view name) {
  auto found = find_exactly(object, name);
  if (found == object.end()) {
    found = std::find_if(object.begin(), object.end(),
                         [&](const JsonMember& member) { return equal_ignoring_case(member.name, name); });
  }
  return found != object.end() ? &found->value : nullptr;
}

void set(Json::Object& object, std::string_view name, Json value) {
  if (const auto found = find_exactly(object, name); found != object.end()) {
    found->value = std::move(value);
  } else {
    object.push_back({std::string(name), std::move(value)});
  }
}

}  // namespace troupe
