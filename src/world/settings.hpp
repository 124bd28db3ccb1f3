#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "troupe/world/ops.hpp"
#include "world/limits.hpp"

namespace troupe::world {

struct GroundPoint {
  double x = 0, z = 0;
};

/// Shares entities by position among the workers of one type. Each takes a free post as it joins, and gets
/// what is nearest to that.
struct Layer {
  std::vector<GroundPoint> posts;
  double margin_m = 2;  ///< How much nearer another post must be before an entity is handed over.
};

struct Settings {
  double precision_m = 0.01;  ///< From 0.000001 up.
  double cell_m = 32;         ///< Of the spatial index. About half the usual radius of view is best.
  Time tick = milliseconds(50);
  Time handover = milliseconds(100);  ///< How long a warning of imminent loss lasts.
  std::map<ComponentId, Time> handover_of;
  std::map<std::string, Layer, std::less<>> layers;  ///< By worker type. Other types are balanced by load.
  std::size_t most_entities = 5'000'000;
};

struct Permissions {
  bool create = false;  ///< And reserve ids.
  bool remove = false;
  bool query = false;
  std::optional<std::vector<ComponentId>> queried;  ///< All that a query may name or get. Unset is any.
  bool system = false;                              ///< Read workers' entities, and disconnect workers.
  bool command_unread = true;                       ///< Send commands to entities that it may not read.
};

/// What keeps one worker from becoming a burden to others.
struct Quotas {
  std::size_t component_bytes = limits::value_bytes;  ///< Of data that it writes, or of one update's events.
  std::size_t commands = 4096;                        ///< That have no answer yet.
  /// Of a constraint against an entity, by its live queries in one tick, beyond two for each entity there is.
  std::size_t query_tests = 2'000'000;
};

/// Who a worker is. Its attributes are these, its type, and `workerId:` with its id.
struct Login {
  std::string id;
  std::string type;
  std::vector<std::string> attributes;
  Permissions permissions;
  bool wants_exact_positions = false;
  Quotas quotas;
  std::string voucher;  ///< The host's own note of what let it in. Every node of a cluster can read it.
};

}  // namespace troupe::world
