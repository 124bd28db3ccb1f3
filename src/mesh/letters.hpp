#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "base/wire.hpp"
#include "troupe/world/requests.hpp"
#include "world/settings.hpp"
#include "world/slots.hpp"
#include "world/standard.hpp"

// What nodes tell one another. Between nodes, a worker goes by the id of its entity.

namespace troupe::mesh {

using world::ComponentId;
using world::EntityId;
using world::NodeId;

/// Nodes of different versions do not join one cluster. Raise it with any change here.
inline constexpr int letters_version = 1;

/// Rises each time that a node takes an entity up, so it tells which of two is the later holder.
using Term = std::uint64_t;

/// Something that a node's workers may see.
struct Wish {
  static constexpr std::uint32_t area = 0, entity = 1, component = 2;

  std::uint32_t kind = area;
  std::int64_t id = 0;
  std::int64_t low_x = 0, low_z = 0, high_x = 0, high_z = 0;  ///< In cells, with both corners.

  auto operator<=>(const Wish&) const = default;
};

struct Writership {
  ComponentId component = 0;
  EntityId worker = 0;
  bool is_warned = false;
};

/// What goes through storage with an entity, beside its lasting data.
struct Baggage {
  EntityId tether = 0;
  schema::Entity transient;  ///< The components that storage does not keep whole.
  std::vector<Writership> writers;
  std::vector<NodeId> watchers;  ///< Those that have a ghost of it.
};

namespace letter {

/// It comes again when the worker's post changes.
struct Joined {
  world::Login login;
  EntityId worker = 0;
  Time joined_at;
  std::size_t post = 0;
};

struct Left {
  EntityId worker = 0;
};

struct Dismissal {
  EntityId worker = 0;
  world::op::Disconnect why;
};

struct Wishes {
  bool are_all = false;  ///< They replace any before. Each round of a link starts so.
  std::vector<Wish> added;
  std::vector<Wish> dropped;
};

/// Every worker and entity that the sender has for this round has come.
struct CaughtUp {};

struct Whole {
  Term term = 0;
  schema::Entity entity;
  std::vector<Writership> writers;
  bool has_gap = false;  ///< Some of its events may never have reached the sender.
};

struct Moved {
  EntityId entity = 0;
  world::Coordinates to;
  bool is_quiet = false;
};

struct Updated {
  EntityId entity = 0;
  ComponentId component = 0;
  schema::Update update;
  bool is_quiet = false;
};

/// It is deleted, or no longer wished for.
struct Hidden {
  EntityId entity = 0;
};

/// The sender has put it down. Whoever takes it up will send it whole.
struct Leaving {
  EntityId entity = 0;
};

/// A request on its way to the node that holds its entity.
struct Errand {
  EntityId entity = 0;
  NodeId origin = 0;
  EntityId worker = 0;
  /// With none, it only follows those before it, and asks for a `Cleared`.
  std::optional<world::Request> request;
  bool is_for_handler = false;  ///< A command that the holder sends on to its handler's node.
  std::uint32_t hops = 0;
  Time sent_at;  ///< By its origin.
};

struct Cleared {
  EntityId entity = 0;
};

struct Reply {
  EntityId worker = 0;
  world::op::Response response;
};

/// Asks who has an entity, or has reserved its id.
struct Seek {
  EntityId entity = 0;
};

struct Found {
  EntityId entity = 0;
  bool is_here = false;
};

/// A one-shot query.
struct Poll {
  world::RequestId ticket = 0;
  EntityId worker = 0;
  std::string query;
};

struct Findings {
  world::op::Response response;  ///< Its request is the ticket.
};

}  // namespace letter

using Letter = std::variant<letter::Moved, letter::Updated, letter::Whole, letter::Hidden, letter::Leaving,
                            letter::Joined, letter::Left, letter::Dismissal, letter::Wishes, letter::CaughtUp,
                            letter::Errand, letter::Cleared, letter::Reply, letter::Seek, letter::Found,
                            letter::Poll, letter::Findings>;

void append(std::string& bytes, const Letter& letter);
/// Takes one from the front. A fault is left in `bytes`.
Letter read_letter(wire::Reader& bytes);

/// Databases hold these bytes, so a later version must still read them.
std::string bytes_of(const Baggage& baggage);
Baggage read_baggage(std::string_view bytes);

}  // namespace troupe::mesh
