#include "world/protocol.hpp"

#include <fmt/core.h>

#include <array>

#include "world/codec.hpp"

// A message's kind follows from its place in the variants.

namespace troupe::world {
namespace {

constexpr std::size_t first_request_kind = 3;
constexpr std::size_t first_op_kind = 1;
constexpr std::size_t pong_kind = 15;
static_assert(first_op_kind + std::variant_size_v<Op> == pong_kind, "a new op needs a kind after the others");
constexpr std::size_t moves_kind = pong_kind + 3;
constexpr std::size_t last_server_kind = pong_kind + std::variant_size_v<ServerMessage> - 2;

using Write = Writer<ProtocolLayout>;
using Read = Parser<ProtocolLayout>;

void write_place(std::string& out, const Place& place) {
  std::array<char, most_step_bytes> bytes{};
  out.append(bytes.data(), write_step(bytes.data(), place));
}

Place read_place(wire::Reader& in) {
  Place place{static_cast<EntityId>(in.varint())};
  for (std::int64_t* axis : {&place.x, &place.y, &place.z}) *axis = wire::unzigzag(in.varint());
  return place;
}

void write_moves(std::string& out, const Moves& moves) {
  std::string steps;
  for (const Place& step : moves.steps) write_place(steps, step);
  wire::put_bytes(out, steps);
}

Moves read_moves(wire::Reader& in) {
  Moves moves;
  wire::Reader steps(in.bytes());
  while (!steps.empty()) moves.steps.push_back(read_place(steps));
  if (steps.failed()) in.fail();
  return moves;
}

template <class Message>
Result<Message> checked(Message message, std::size_t kind, const wire::Reader& frame) {
  if (!frame.failed()) return message;
  return failure("", fmt::format("a message of kind {} is cut short, or has a number out of range", kind));
}

tl::unexpected<Diagnostic> unknown(std::size_t kind) {
  return failure("", fmt::format("there is no message of kind {}", kind));
}

}  // namespace

void append(std::string& frame, const ClientMessage& message) {
  const Write write{frame};
  std::visit(
      [&]<class Message>(const Message& each) {
        if constexpr (is<Message, Request>) {
          write(first_request_kind + each.index());
          std::visit(write, each);
        } else {
          write(1 + message.index());
          write(each);
        }
      },
      message);
}

void append(std::string& frame, const ServerMessage& message) {
  const Write write{frame};
  std::visit(
      [&]<class Message>(const Message& each) {
        if constexpr (is<Message, Op>) {
          write(first_op_kind + each.index());
          if (std::holds_alternative<op::Welcome>(each)) write(protocol_version);
          std::visit(write, each);
        } else {
          write(pong_kind + message.index() - 1);
          if constexpr (is<Message, Place>) {
            write_place(frame, each);
          } else if constexpr (is<Message, Moves>) {
            write_moves(frame, each);
          } else {
            write(each);
          }
        }
      },
      message);
}

Result<ClientMessage> read_client_message(wire::Reader& frame) {
  const std::size_t kind = frame.fixed(1);
  if (kind == 0 || kind >= first_request_kind + std::variant_size_v<Request>) return unknown(kind);
  const Read read{frame};
  auto message = alternative<ClientMessage>(kind - 1);
  std::visit(
      [&]<class Message>(Message& each) {
        if constexpr (is<Message, Request>) {
          each = alternative<Request>(kind - first_request_kind);
          std::visit(read, each);
        } else {
          read(each);
        }
      },
      message);
  return checked(std::move(message), kind, frame);
}

Result<ServerMessage> read_server_message(wire::Reader& frame) {
  const std::size_t kind = frame.fixed(1);
  if (kind == 0 || kind > last_server_kind) return unknown(kind);
  const Read read{frame};
  auto message = alternative<ServerMessage>(kind < pong_kind ? 0 : kind - pong_kind + 1);
  std::visit(
      [&]<class Message>(Message& each) {
        if constexpr (is<Message, Op>) {
          each = alternative<Op>(kind - first_op_kind);
          if (std::holds_alternative<op::Welcome>(each) && frame.varint() != protocol_version) frame.fail();
          std::visit(read, each);
        } else if constexpr (is<Message, Place>) {
          each = read_place(frame);
        } else if constexpr (is<Message, Moves>) {
          each = read_moves(frame);
        } else {
          read(each);
        }
      },
      message);
  return checked(std::move(message), kind, frame);
}

void append_moves(std::string& frame, std::string_view steps) {
  wire::put_varint(frame, moves_kind);
  wire::put_bytes(frame, steps);
}

}  // namespace troupe::world
