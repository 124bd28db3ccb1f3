#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/wire.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/world/ops.hpp"
#include "troupe/world/requests.hpp"

// The bytes of docs/world-protocol.md. A frame is one WebSocket message, and holds whole messages.

namespace troupe::world {

inline constexpr std::uint32_t protocol_version = 1;

struct Hello {
  std::uint32_t version = protocol_version;  ///< The newest that the client speaks.
  std::string token;
  bool wants_exact_positions = false;
  bool wants_schema = false;
};

struct Ping {
  double client_time = 0;  ///< Only echoed.
};

struct Pong {
  double client_time = 0;
  Time world_time;
};

/// The next part of the text of the schema's bundle.
struct SchemaPart {
  std::string text;
};

/// A Position in units of the world's precision.
struct Place {
  EntityId entity = 0;
  std::int64_t x = 0, y = 0, z = 0;
};

/// The same as differences from the Positions that the worker has.
struct Moves {
  std::vector<Place> steps;
};

/// Where else the same world is served, should this connection end.
struct OtherNodes {
  std::vector<std::string> urls;
};

using ClientMessage = std::variant<Hello, Ping, Request>;
using ServerMessage = std::variant<Op, Pong, SchemaPart, Place, Moves, OtherNodes>;

void append(std::string& frame, const ClientMessage& message);
void append(std::string& frame, const ServerMessage& message);

/// Each takes one message from the front of a frame.
[[nodiscard]] Result<ClientMessage> read_client_message(wire::Reader& frame);
[[nodiscard]] Result<ServerMessage> read_server_message(wire::Reader& frame);

inline constexpr std::size_t most_step_bytes = 4 * wire::most_varint_bytes;

/// One step of a `Moves`, which is made once for all viewers. Gives the end of what it wrote.
inline char* write_step(char* out, const Place& step) {
  out = wire::write_varint(out, static_cast<std::uint64_t>(step.entity));
  out = wire::write_varint(out, wire::zigzag(step.x));
  out = wire::write_varint(out, wire::zigzag(step.y));
  return wire::write_varint(out, wire::zigzag(step.z));
}

/// A `Moves` of steps that `write_step` made.
void append_moves(std::string& frame, std::string_view steps);

}  // namespace troupe::world
