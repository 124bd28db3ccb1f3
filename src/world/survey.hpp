#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "world/standard.hpp"

// What an operator may learn of a world, whatever the ACLs say.

namespace troupe::world {

struct Totals {
  std::size_t entities = 0;
  std::size_t workers = 0;
  std::size_t ghosts = 0;  ///< Other nodes' entities of which this one has a copy. The first two are its own.
  // These only rise.
  std::uint64_t updates_received = 0;
  std::uint64_t updates_sent = 0;
  std::uint64_t requests_refused = 0;
  std::uint64_t handovers = 0;
};

/// An entity on a map.
struct EntityMark {
  EntityId id = 0;
  std::string type;
  Coordinates at;
  std::string mover;  ///< The worker with authority over its Position, if any.
};

struct EntitySurvey {
  struct Writer {
    ComponentId component = 0;
    std::string worker;     ///< Empty if none is eligible.
    std::string successor;  ///< Empty unless it is being handed over.
  };

  schema::Entity entity;
  std::vector<Writer> writers;
};

/// A spatial constraint of a live query, where it now lies.
struct QueryShape {
  enum class Kind { sphere, cylinder, box };

  Kind kind = Kind::sphere;
  Coordinates center;
  Coordinates reach;  ///< From the centre along each axis. It may be infinite.
  Time interval;      ///< The least between updates.
};

struct WorkerSurvey {
  std::vector<std::string> attributes;
  std::size_t entities_in_view = 0;
  std::size_t components_written = 0;
  std::size_t held_bytes = 0;  ///< Of updates that wait for a frequency limit, or for the connection.
  std::vector<QueryShape> shapes;
};

}  // namespace troupe::world
