#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/world/ops.hpp"

// The components of the standard library that a world itself acts on.

namespace troupe::world {

namespace component {
inline constexpr ComponentId acl = 50;
inline constexpr ComponentId metadata = 53;
inline constexpr ComponentId position = 54;
inline constexpr ComponentId persistence = 55;
inline constexpr ComponentId interest = 58;
inline constexpr ComponentId system = 59;
inline constexpr ComponentId worker = 60;
inline constexpr ComponentId player_client = 61;

/// Only the world itself adds, changes or removes these.
constexpr bool is_restricted(ComponentId id) {
  return id == system || id == worker || id == player_client;
}
}  // namespace component

/// In metres. The ground is x and z.
struct Coordinates {
  double x = 0, y = 0, z = 0;

  bool operator==(const Coordinates&) const = default;
};

/// Within this, a coordinate in units of the finest precision is still a whole number in a double.
inline constexpr double most_coordinate_m = 1e9;
inline constexpr double finest_precision_m = 1e-6;

inline bool is_in_range(const Coordinates& at) {
  return std::abs(at.x) <= most_coordinate_m && std::abs(at.y) <= most_coordinate_m &&
         std::abs(at.z) <= most_coordinate_m;
}

/// The same with a reason.
[[nodiscard]] Result<void> check(const Coordinates& at);

/// From an `improbable.Coordinates` or `EdgeLength`.
Coordinates read_coordinates(std::string_view message);
Coordinates read_position(std::string_view data);
std::string position_data(const Coordinates& at);

/// In units of the precision.
using Quanta = std::array<std::int64_t, 3>;

/// `value` must fit. Unlike `std::floor`, it needs no call on a plain x86-64.
inline std::int64_t floor_to_integer(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (static_cast<double>(whole) > value ? 1 : 0);
}

inline Quanta quantise(const Coordinates& at, double precision_m) {
  const auto nearest = [&](double metres) { return floor_to_integer(metres / precision_m + 0.5); };
  return {nearest(at.x), nearest(at.y), nearest(at.z)};
}

Coordinates restore(const Quanta& quanta, double precision_m);

/// Met by a worker that has all the attributes of any one list.
using Requirement = std::vector<std::vector<std::string>>;

struct Acl {
  Requirement read;
  std::map<ComponentId, Requirement> write;
};

Acl read_acl(std::string_view data);
std::string acl_data(const Acl& acl);

std::string metadata_data(std::string_view entity_type);

/// The attribute that only this worker has.
std::string attribute_of_worker(std::string_view id);

}  // namespace troupe::world
