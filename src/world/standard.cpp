#include "world/standard.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/wire.hpp"

namespace troupe::world {
namespace {

Requirement read_requirement(std::string_view message) {
  Requirement requirement;
  for (const std::string_view set : wire::all_bytes_of(message, 1)) {
    const std::vector<std::string_view> attributes = wire::all_bytes_of(set, 1);
    requirement.emplace_back(attributes.begin(), attributes.end());
  }
  return requirement;
}

std::string requirement_data(const Requirement& requirement) {
  std::string data;
  for (const std::vector<std::string>& attributes : requirement) {
    std::string set;
    for (const std::string& attribute : attributes) wire::put_bytes_field(set, 1, attribute);
    wire::put_bytes_field(data, 1, set);
  }
  return data;
}

}  // namespace

Result<void> check(const Coordinates& at) {
  if (is_in_range(at)) return {};
  return failure("", fmt::format("the position ({}, {}, {}) is not a place", at.x, at.y, at.z),
                 fmt::format("each coordinate must be a number within {} m of 0", most_coordinate_m));
}

Coordinates read_coordinates(std::string_view message) {
  Coordinates at;
  for (wire::Reader reader(message); const auto field = reader.field();) {
    if (field->id == 1) at.x = field->as_double();
    if (field->id == 2) at.y = field->as_double();
    if (field->id == 3) at.z = field->as_double();
  }
  return at;
}

Coordinates read_position(std::string_view data) {
  return read_coordinates(wire::bytes_of(data, 1));
}

std::string position_data(const Coordinates& at) {
  constexpr std::size_t coordinates_bytes = 3 * (1 + sizeof(double));
  std::string data;
  wire::put_tag(data, 1, wire::Kind::bytes);
  wire::put_varint(data, coordinates_bytes);
  wire::put_double_field(data, 1, at.x);
  wire::put_double_field(data, 2, at.y);
  wire::put_double_field(data, 3, at.z);
  return data;
}

Coordinates restore(const Quanta& quanta, double precision_m) {
  const auto metres = [&](std::size_t axis) { return static_cast<double>(quanta[axis]) * precision_m; };
  return {metres(0), metres(1), metres(2)};
}

Acl read_acl(std::string_view data) {
  Acl acl{.read = read_requirement(wire::bytes_of(data, 1))};
  for (const std::string_view entry : wire::all_bytes_of(data, 2))
    acl.write[static_cast<ComponentId>(wire::number_of(entry, 1))] =
        read_requirement(wire::bytes_of(entry, 2));
  return acl;
}

std::string acl_data(const Acl& acl) {
  std::string data;
  wire::put_bytes_field(data, 1, requirement_data(acl.read));
  for (const auto& [component, requirement] : acl.write) {
    std::string entry;
    wire::put_varint_field(entry, 1, component);
    wire::put_bytes_field(entry, 2, requirement_data(requirement));
    wire::put_bytes_field(data, 2, entry);
  }
  return data;
}

std::string metadata_data(std::string_view entity_type) {
  std::string data;
  wire::put_bytes_field(data, 1, entity_type);
  return data;
}

std::string attribute_of_worker(std::string_view id) {
  return "workerId:" + std::string(id);
}

}  // namespace troupe::world
