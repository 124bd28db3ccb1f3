#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "troupe/base/json.hpp"

// JSON objects from names and values by turns. They move each value, where a braced list would copy it.

namespace troupe::schema {

inline Json::Object with(Json::Object object) {
  return object;
}

template <class... Rest>
Json::Object with(Json::Object object, std::string_view name, Json value, Rest&&... rest) {
  object.push_back({std::string(name), std::move(value)});
  return with(std::move(object), std::forward<Rest>(rest)...);
}

template <class... Members>
Json::Object object_of(Members&&... members) {
  return with({}, std::forward<Members>(members)...);
}

}  // namespace troupe::schema
