#include "schema/unit.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::schema {

void Findings::error(Place place, std::string cause, std::string remedy) const {
  report_.error(to_string(place), std::move(cause), std::move(remedy));
  report_.items.back().file = origin_;
}

void Findings::warn(Place place, std::string cause, std::string remedy) const {
  report_.warn(to_string(place), std::move(cause), std::move(remedy));
  report_.items.back().file = origin_;
}

std::string to_string(Place place) {
  return place.line == 0 ? "" : fmt::format("line {}, column {}", place.line, place.column);
}

std::string_view scope_of(std::string_view qualified) {
  const std::size_t dot = qualified.rfind('.');
  return qualified.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string_view short_name(std::string_view qualified) {
  return qualified.substr(qualified.rfind('.') + 1);
}

Result<Schema> as_result(std::optional<Schema> schema, const Report& report) {
  if (schema) return std::move(*schema);
  return failure(*std::find_if(report.items.begin(), report.items.end(),
                               [](const Diagnostic& item) { return item.severity == Severity::error; }));
}

}  // namespace troupe::schema
