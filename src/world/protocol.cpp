#include "world/protocol.hpp"

#include <fmt/core.h>

#include <array>
#include <tuple>
#include <type_traits>

#include "schema/changes.hpp"

// A message's kind follows from its place in the variants.

namespace troupe::world {
namespace {

constexpr std::size_t first_request_kind = 3;
constexpr std::size_t first_op_kind = 1;
constexpr std::size_t pong_kind = 14;
static_assert(first_op_kind + std::variant_size_v<Op> == pong_kind, "a new op needs a kind after the others");
constexpr std::size_t moves_kind = pong_kind + 3;

template <class Message, class... Kinds>
constexpr bool is = (std::is_same_v<std::remove_const_t<Message>, Kinds> || ...);

/// These three give a message's members in the order in which they travel.
template <class M>
auto members_of_request(M& m) {
  if constexpr (is<M, request::Update>) return std::tie(m.id, m.entity, m.component, m.update, m.is_quiet);
  if constexpr (is<M, request::AddComponent>) return std::tie(m.id, m.entity, m.component, m.data);
  if constexpr (is<M, request::RemoveComponent>) return std::tie(m.id, m.entity, m.component);
  if constexpr (is<M, request::Command>)
    return std::tie(m.id, m.entity, m.component, m.command, m.timeout, m.payload);
  if constexpr (is<M, request::Answer>) return std::tie(m.request, m.is_refusal, m.payload);
  if constexpr (is<M, request::Reserve>) return std::tie(m.id, m.count);
  if constexpr (is<M, request::Create, request::Delete>) return std::tie(m.id, m.entity);
  if constexpr (is<M, request::Query>) return std::tie(m.id, m.query);
  if constexpr (is<M, request::Release>) return std::tie(m.entity, m.component);
}

template <class M>
auto members_of_op(M& m) {
  if constexpr (is<M, op::Welcome>)
    return std::tie(m.worker, m.entity, m.attributes, m.precision_m, m.tick, m.time);
  if constexpr (is<M, op::Disconnect>) return std::tie(m.parting, m.reason);
  if constexpr (is<M, op::Tick>) return std::tie(m.time);
  if constexpr (is<M, op::CriticalSection>) return std::tie(m.is_open);
  if constexpr (is<M, op::AddEntity, op::RemoveEntity>) return std::tie(m.entity);
  if constexpr (is<M, op::AddComponent>) return std::tie(m.entity, m.component, m.data);
  if constexpr (is<M, op::RemoveComponent>) return std::tie(m.entity, m.component);
  if constexpr (is<M, op::AuthorityChange>) return std::tie(m.entity, m.component, m.authority);
  if constexpr (is<M, op::ComponentUpdate>) return std::tie(m.entity, m.component, m.update);
  if constexpr (is<M, op::CommandRequest>) {
    return std::tie(m.request, m.entity, m.component, m.command, m.timeout, m.caller, m.caller_attributes,
                    m.payload);
  }
  if constexpr (is<M, op::Response>)
    return std::tie(m.request, m.status, m.message, m.number, m.payload, m.entities);
  if constexpr (is<M, op::Complaint>) return std::tie(m.reason);
}

template <class M>
auto members_of_other(M& m) {
  if constexpr (is<M, Hello>) return std::tie(m.version, m.token, m.wants_exact_positions, m.wants_schema);
  if constexpr (is<M, Ping>) return std::tie(m.client_time);
  if constexpr (is<M, Pong>) return std::tie(m.client_time, m.world_time);
  if constexpr (is<M, SchemaPart>) return std::tie(m.text);
  if constexpr (is<M, schema::Update>) return std::tie(m.fields, m.cleared, m.events);
}

struct Writer {
  std::string& out;

  template <class Value>
  void operator()(const Value& value) const {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      wire::put_varint(out, static_cast<std::uint64_t>(value));
    } else {
      (*this)(members_of_other(value));
    }
  }
  template <class... Members>
  void operator()(const std::tuple<Members&...>& members) const {
    std::apply([&](const auto&... member) { ((*this)(member), ...); }, members);
  }
  template <class Item>
  void operator()(const std::vector<Item>& items) const {
    (*this)(items.size());
    for (const Item& item : items) (*this)(item);
  }
  void operator()(double value) const { wire::put_double(out, value); }
  void operator()(Time time) const { (*this)(time.us); }
  void operator()(const std::string& bytes) const { wire::put_bytes(out, bytes); }
  void operator()(const schema::Entity& entity) const {
    (*this)(entity.id);
    (*this)(schema::pack(entity.components));
  }
  void operator()(const Place& place) const {
    std::array<char, most_step_bytes> bytes{};
    out.append(bytes.data(), write_step(bytes.data(), place));
  }
  void operator()(const Moves& moves) const {
    std::string steps;
    for (const Place& step : moves.steps) Writer{steps}(step);
    wire::put_bytes(out, steps);
  }
};

struct Parser {
  wire::Reader& in;

  template <class Number>
  void number(Number& value, std::uint64_t least, std::uint64_t most) const {
    const std::uint64_t given = in.varint();
    if (given < least || given > most) return in.fail();
    value = static_cast<Number>(given);
  }

  template <class Value>
  void operator()(Value& value) const {
    all(members_of_other(value));
  }
  template <class... Members>
  void all(std::tuple<Members&...> members) const {
    std::apply([&](auto&... member) { ((*this)(member), ...); }, members);
  }
  template <class Item>
  void operator()(std::vector<Item>& items) const {
    for (std::uint64_t left = in.varint(); left > 0 && !in.failed(); --left) (*this)(items.emplace_back());
  }
  void operator()(bool& value) const { number(value, 0, 1); }
  void operator()(std::uint32_t& value) const { number(value, 0, UINT32_MAX); }
  void operator()(std::int64_t& value) const { number(value, 0, UINT64_MAX); }
  void operator()(Time& time) const { number(time.us, 0, Time::endless().us); }
  void operator()(Status& value) const { number(value, 1, std::uint64_t(Status::internal_error)); }
  void operator()(Parting& value) const { number(value, 1, std::uint64_t(Parting::flooding)); }
  void operator()(Authority& value) const { number(value, 0, std::uint64_t(Authority::loss_imminent)); }
  void operator()(double& value) const { value = in.real(); }
  void operator()(std::string& bytes) const { bytes = in.bytes(); }
  void operator()(schema::Entity& entity) const {
    (*this)(entity.id);
    Result<schema::Components> components = schema::unpack(in.bytes());
    if (!components) return in.fail();
    entity.components = std::move(*components);
  }
  void operator()(Place& place) const {
    (*this)(place.entity);
    for (std::int64_t* axis : {&place.x, &place.y, &place.z}) *axis = wire::unzigzag(in.varint());
  }
  void operator()(Moves& moves) const {
    wire::Reader steps(in.bytes());
    while (!steps.empty()) Parser{steps}(moves.steps.emplace_back());
    if (steps.failed()) in.fail();
  }
};

/// Its alternative at `index`, with default values.
template <class Variant, std::size_t At = 0>
Variant alternative(std::size_t index) {
  if constexpr (At + 1 < std::variant_size_v<Variant>) {
    if (index > At) return alternative<Variant, At + 1>(index);
  }
  return Variant(std::in_place_index<At>);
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
  const Writer write{frame};
  std::visit(
      [&]<class Message>(const Message& each) {
        if constexpr (is<Message, Request>) {
          write(first_request_kind + each.index());
          std::visit([&](const auto& request) { write(members_of_request(request)); }, each);
        } else {
          write(1 + message.index());
          write(each);
        }
      },
      message);
}

void append(std::string& frame, const ServerMessage& message) {
  const Writer write{frame};
  std::visit(
      [&]<class Message>(const Message& each) {
        if constexpr (is<Message, Op>) {
          write(first_op_kind + each.index());
          if (std::holds_alternative<op::Welcome>(each)) write(protocol_version);
          std::visit([&](const auto& op) { write(members_of_op(op)); }, each);
        } else {
          write(pong_kind + message.index() - 1);
          write(each);
        }
      },
      message);
}

Result<ClientMessage> read_client_message(wire::Reader& frame) {
  const std::size_t kind = frame.fixed(1);
  if (kind == 0 || kind >= first_request_kind + std::variant_size_v<Request>) return unknown(kind);
  const Parser read{frame};
  auto message = alternative<ClientMessage>(kind - 1);
  std::visit(
      [&]<class Message>(Message& each) {
        if constexpr (is<Message, Request>) {
          each = alternative<Request>(kind - first_request_kind);
          std::visit([&](auto& request) { read.all(members_of_request(request)); }, each);
        } else {
          read(each);
        }
      },
      message);
  return checked(std::move(message), kind, frame);
}

Result<ServerMessage> read_server_message(wire::Reader& frame) {
  const std::size_t kind = frame.fixed(1);
  if (kind == 0 || kind > moves_kind) return unknown(kind);
  const Parser read{frame};
  auto message = alternative<ServerMessage>(kind < pong_kind ? 0 : kind - pong_kind + 1);
  std::visit(
      [&]<class Message>(Message& each) {
        if constexpr (is<Message, Op>) {
          each = alternative<Op>(kind - first_op_kind);
          if (std::holds_alternative<op::Welcome>(each) && frame.varint() != protocol_version) frame.fail();
          std::visit([&](auto& op) { read.all(members_of_op(op)); }, each);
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
