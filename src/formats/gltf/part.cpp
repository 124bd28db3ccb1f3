#include "formats/gltf/part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::gltf {
namespace {

struct ListWords {
  std::string_view member;
  std::string_view one;
};

// In the order of `List`.
constexpr std::array<ListWords, 13> list_words{{
    {"accessors", "accessor"},
    {"animations", "animation"},
    {"buffers", "buffer"},
    {"bufferViews", "buffer view"},
    {"cameras", "camera"},
    {"images", "image"},
    {"materials", "material"},
    {"meshes", "mesh"},
    {"nodes", "node"},
    {"samplers", "sampler"},
    {"scenes", "scene"},
    {"skins", "skin"},
    {"textures", "texture"},
}};

const ListWords& words_for(List list) {
  return list_words[static_cast<std::size_t>(list)];
}

}  // namespace

Survey::Survey(const Json& root, Report& report) : root_(root), report_(report) {
  for (std::size_t i = 0; i < lists_.size(); ++i) {
    const Part list = this->root()[list_words[i].member];
    if (!list) continue;
    if (const Json::Array* array = list.json()->array()) {
      lists_[i] = *array;
    } else {
      list.fail_type("a list");
    }
  }
}

Part Survey::root() {
  return {*this, &root_, "", "the file"};
}

Part Survey::at(List list, std::size_t index) {
  const Json& json = lists_[static_cast<std::size_t>(list)][index];
  Part part(*this, &json, fmt::format("{} {}", words_for(list).one, index), words_for(list).one);
  if (json.object() == nullptr) part.fail("it must be an object, but it is " + describe(json));
  if (const std::string_view name = part["name"].text(); !name.empty()) part.place_ += " " + in_quotes(name);
  return part;
}

std::vector<Part> Survey::all(List list) {
  std::vector<Part> parts;
  for (std::size_t i = 0; i < size(list) && !fault_; ++i) parts.push_back(at(list, i));
  return parts;
}

Part::Part(Survey& survey, const Json* json, std::string place, std::string_view key)
    : survey_(&survey),
      json_(json != nullptr && !json->is_null() ? json : nullptr),
      place_(std::move(place)),
      key_(key) {}

Part Part::operator[](std::string_view name) const {
  // "extras" may hold anything.
  if (json_ != nullptr && json_->object() == nullptr && key_ != "extras") fail_type("an object");
  return {*survey_, json_ != nullptr ? json_->find(name) : nullptr, place_, name};
}

std::vector<Part> Part::items(std::string_view word) const {
  std::vector<Part> parts;
  if (json_ == nullptr) return parts;
  if (json_->array() == nullptr) {
    fail_type("a list");
    return parts;
  }
  for (const Json& item : *json_->array()) {
    parts.push_back({*survey_, &item,
                     word.empty() ? place_ : fmt::format("{}, {} {}", place_, word, parts.size()), key_});
  }
  return parts;
}

std::vector<Part> Part::members() const {
  std::vector<Part> parts;
  if (json_ == nullptr) return parts;
  if (json_->object() == nullptr) {
    fail_type("an object");
    return parts;
  }
  for (const JsonMember& member : *json_->object()) {
    parts.push_back({*survey_, &member.value, place_, member.name});
  }
  return parts;
}

Part Part::named(std::string place) const {
  return {*survey_, json_, std::move(place), key_};
}

float Part::number(std::optional<float> fallback) const {
  if (json_ == nullptr && fallback) return *fallback;
  const double* value = json_ != nullptr ? json_->number() : nullptr;
  if (value != nullptr && std::abs(*value) <= std::numeric_limits<float>::max()) {
    return static_cast<float>(*value);
  }
  fail_type("a finite number");
  return fallback.value_or(0);
}

std::uint64_t Part::whole(std::optional<std::uint64_t> fallback) const {
  if (json_ == nullptr && fallback) return *fallback;
  // Small enough for a size_t in WebAssembly, and for a product of two to fit 64 bits.
  constexpr double most = std::numeric_limits<std::uint32_t>::max();
  const double* value = json_ != nullptr ? json_->number() : nullptr;
  if (value != nullptr && *value >= 0 && *value <= most && *value == std::trunc(*value)) {
    return static_cast<std::uint64_t>(*value);
  }
  fail_type(value != nullptr && *value > most ? "within the limit of 1 GiB" : "a whole number, 0 or more");
  return fallback.value_or(0);
}

Vec2 Part::vec2(Vec2 fallback) const {
  std::array<float, 2> values{fallback.x, fallback.y};
  numbers(values, values.size());
  return {values[0], values[1]};
}

Vec3 Part::vec3(Vec3 fallback) const {
  std::array<float, 3> values{fallback.x, fallback.y, fallback.z};
  numbers(values, values.size());
  return {values[0], values[1], values[2]};
}

void Part::numbers(std::span<float> out, std::size_t least) const {
  if (json_ == nullptr) return;
  const std::vector<Part> list = items();
  if (list.size() < least) {
    fail(fmt::format("{} must have {} numbers, but it has {}", in_quotes(key_), least, list.size()));
  }
  for (std::size_t i = 0; i < std::min(list.size(), out.size()); ++i) out[i] = list[i].number();
}

std::string_view Part::text() const {
  return json_ != nullptr && json_->string() != nullptr ? *json_->string() : std::string_view();
}

bool Part::is_true() const {
  return json_ != nullptr && json_->boolean() != nullptr && *json_->boolean();
}

bool Part::is_negative() const {
  return json_ != nullptr && json_->number() != nullptr && *json_->number() < 0;
}

std::optional<std::size_t> Part::index(List list) const {
  return json_ != nullptr ? required_index(list) : std::nullopt;
}

std::optional<std::size_t> Part::index_or_none(List list) const {
  return is_negative() ? std::nullopt : index(list);
}

std::optional<std::size_t> Part::required_index(List list) const {
  const double* value = json_ != nullptr ? json_->number() : nullptr;
  const std::size_t size = survey_->size(list);
  if (value == nullptr || *value != std::trunc(*value)) {
    fail_type("an index");
  } else if (*value < 0 || *value >= static_cast<double>(size)) {
    fail(fmt::format("{} refers to {} {}, which is out of range: the file has {}", in_quotes(key_),
                     words_for(list).one, describe(*json_), size));
  } else {
    return static_cast<std::size_t>(*value);
  }
  return std::nullopt;
}

void Part::fail(std::string cause, std::string remedy) const {
  if (!survey_->fault_) survey_->fault_ = failure(place_, std::move(cause), std::move(remedy)).value();
}

void Part::fail_type(std::string_view expected) const {
  if (survey_->fault_) return;
  fail(fmt::format("{} must be {}, but it is {}", in_quotes(key_), expected,
                   json_ != nullptr ? describe(*json_) : "missing"));
}

void Part::warn(std::string cause, std::string remedy) const {
  if (!survey_->fault_) survey_->report_.warn(place_, std::move(cause), std::move(remedy));
}

bool Part::afford(std::uint64_t count, std::uint64_t bytes_each) const {
  const std::uint64_t left = limits::avatar_bytes - survey_->spent_bytes_;
  if (bytes_each != 0 && count > left / bytes_each) {
    fail("with this, the unpacked avatar is larger than the limit of 1 GiB");
  } else {
    survey_->spent_bytes_ += count * bytes_each;
  }
  return !survey_->fault_;
}

}  // namespace troupe::gltf
